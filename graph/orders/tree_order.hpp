#pragma once

// An order for a graph that branches, which finishes one branch before it begins the next.

#include <optional>
#include <vector>

#include "graph/trees/elimination.hpp"

namespace destrier::graph {

/// The vertices as a join tree finishes with them. Nothing if no narrow tree is found.
[[nodiscard]] std::optional<std::vector<Vertex>> tree_order(const Graph& graph, std::uint64_t seed,
                                                            const SpendOnTree& spend);

}  // namespace destrier::graph
