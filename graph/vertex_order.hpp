#pragma once

#include <vector>

#include "destrier/graph.hpp"

namespace destrier::graph {

/// An order in which to finish the vertices. Its *frontier* at any moment is the set of unfinished
/// vertices that touch a finished one.
struct VertexOrder {
  std::vector<Vertex> vertices;
  /// log2 of the number of ways in which partial tours could meet the frontiers, over all steps.
  double log2_states = 0;
};

/// The cheapest of the graph's own order, a board's columns, and some greedy orders.
[[nodiscard]] VertexOrder narrow_order(const Graph& graph);

}  // namespace destrier::graph
