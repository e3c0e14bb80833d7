#pragma once

#include <string>
#include <vector>

#include "destrier/graph.hpp"

namespace destrier::formats {

/// A graph as a file lists it, loops and repeated edges included.
struct ListedGraph {
  std::size_t vertex_count = 0;
  std::vector<Edge> edges{};
  /// Empty if the vertices are numbered from 0.
  std::vector<std::string> labels{};
};

}  // namespace destrier::formats
