#pragma once

// The edges of graphs that engines cut up or join.

#include "destrier/graph.hpp"

namespace destrier::graph {

/// An edge, or a loop that stands for its vertex.
struct Link {
  Vertex first = 0;
  Vertex second = 0;
  bool is_required = false;

  [[nodiscard]] Vertex other_than(Vertex end) const { return first == end ? second : first; }
};

}  // namespace destrier::graph
