#pragma once

// Hopcroft and Tarjan's depth-first search for cut vertices.

#include "graph/neighbour_lists.hpp"

namespace destrier::graph {

/// How a graph falls apart without some vertices, and without one more.
struct Splits {
  Splits(const NeighbourLists& graph, const std::vector<Vertex>& removed);

  std::size_t components = 0;
  /// How many more components there are without each vertex.
  std::vector<int> gains;
};

}  // namespace destrier::graph
