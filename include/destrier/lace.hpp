#pragma once

#include <optional>
#include <vector>

#include "destrier/problem.hpp"
#include "destrier/run.hpp"

namespace destrier {

enum class Property {
  /// Connected and bipartite, with a Hamiltonian path between every two vertices of opposite
  /// colour.
  laceable,
  /// With a Hamiltonian path between every two vertices.
  hamilton_connected,
};

struct LaceProblem {
  /// By default, laceable for a bipartite graph and Hamilton-connected for any other.
  std::optional<Property> property{};
  /// Find every pair without a path, and not only one.
  bool all_failures = false;
};

struct LaceResult : Outcome {
  Property property = Property::laceable;
  /// Empty if the run was stopped.
  std::optional<bool> holds{};
  /// Pairs without a path, smaller vertex first, in increasing order.
  std::vector<Edge> failing_pairs{};
  /// Set if the graph fails as a whole, before any pair is searched.
  std::optional<Obstacle> obstacle{};
};

/// Decides laceability or Hamilton-connectedness, by computation.
[[nodiscard]] LaceResult decide_lacing(const Graph& graph, const LaceProblem& problem = {},
                                       const Options& options = {});

}  // namespace destrier
