#pragma once

#include <functional>
#include <vector>

#include "destrier/graph.hpp"

namespace destrier::enumerate::induced {

/// Which induced subgraphs are meant.
struct Shape {
  enum class Kind { cycle, path, disjoint_cycles };
  Kind kind = Kind::cycle;
  /// None, one or both of a path's ends.
  std::vector<Vertex> ends{};
  /// 2 if all have an even number of vertices, as a bipartite graph's cycles do.
  unsigned step = 1;
};

/// Is given the vertices of a tour in any order, and returns whether it wants more.
using VisitSet = std::function<bool(const std::vector<Vertex>&)>;

}  // namespace destrier::enumerate::induced
