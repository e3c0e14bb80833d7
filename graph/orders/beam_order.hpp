#pragma once

// Narrow orders by a beam search, for graphs that have no shape to follow.

#include <functional>
#include <optional>
#include <vector>

#include "graph/neighbour_lists.hpp"

namespace destrier::graph {

/// An order in which to place the vertices. Its *border* at any moment is the set of placed
/// vertices that have an unplaced neighbour.
struct BorderOrder {
  std::vector<Vertex> vertices;
  /// The largest border, with the vertex that is being placed.
  unsigned width = 0;
  /// log2 of a guess at the states of a sweep, over all steps.
  double log2_states = 0;
};

[[nodiscard]] BorderOrder measure_border(const NeighbourLists& graph, std::vector<Vertex> vertices);

/// An order by a beam search, which keeps the `beam` narrowest beginnings of
/// each length. Nothing if all grow wider than `max_width`, or if `spend`, which hears of the work
/// in list entries, returns false.
[[nodiscard]] std::optional<BorderOrder> beam_order(const NeighbourLists& graph, unsigned beam,
                                                    unsigned max_width, std::uint64_t seed,
                                                    const std::function<bool(std::size_t)>& spend);

}  // namespace destrier::graph
