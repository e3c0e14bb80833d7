#pragma once

// A cycle that loses k of its vertices falls into at most k paths. So a graph has no Hamiltonian
// cycle if removing k vertices leaves more than k components. Each function here gives such a set.

#include <optional>
#include <vector>

#include "graph/neighbour_lists.hpp"

namespace destrier::enumerate::decide {

using CutSet = std::optional<std::vector<Vertex>>;

/// Tries `removed`, and `removed` with each other vertex, in linear time.
[[nodiscard]] CutSet cut_set_from(const graph::NeighbourLists& graph, std::vector<Vertex> removed);

/// Tries the k vertices of highest degree, for each k.
[[nodiscard]] CutSet cut_set_by_degree(const graph::NeighbourLists& graph);

/// Tries the k vertices whose neighbours are least adjacent, as those between dense parts are.
[[nodiscard]] CutSet cut_set_by_triangles(const graph::NeighbourLists& graph);

}  // namespace destrier::enumerate::decide
