#pragma once

// The order of a sweep for trivial tours: neighbours near each other, halves that a symmetry
// swaps, and beginnings that others keep.

#include <optional>

#include "enumerate/induced/edition.hpp"
#include "kernels/induced/mirrors.hpp"

namespace destrier::enumerate::induced {

/// How to sweep a graph for trivial tours.
struct Plan {
  /// The graph's vertices in the order of the sweep, and the place of each.
  std::vector<Vertex> order;
  std::vector<Vertex> place;
  /// Numbered by place.
  graph::NeighbourLists graph;
  unsigned width = 0;
  /// The most vertices on one side of a cut that have a neighbour on the other.
  unsigned border = 0;

  /// A symmetry, on places, that swaps the first `half` of them with the last; or none, and 0.
  graph::Permutation swap{};
  Vertex half = 0;
  /// As in Halves.
  Vertex settled = 0;
  kernels::induced::Mirrors mirrors{};

  /// Whether tours are measured by their coverage, and not by their length.
  bool measures_coverage = false;
  /// As in Rules.
  bool is_thorough = false;
  /// A fingerprint of all that the states depend on.
  std::string name{};
};

/// `symmetries` are automorphisms that preserve the problem. Nothing if no order was found in which
/// neighbours are near enough for a window.
[[nodiscard]] std::optional<Plan> plan_sweep(const Graph& graph,
                                             const std::vector<graph::Permutation>& symmetries,
                                             Edition edition);

/// The same for a given order.
[[nodiscard]] std::optional<Plan> plan_for(const Graph& graph, const std::vector<Vertex>& order,
                                           const std::vector<graph::Permutation>& symmetries,
                                           Edition edition);

}  // namespace destrier::enumerate::induced
