#pragma once

// A second opinion: the same job on the graph renumbered, by another engine if one is quick enough.

#include <functional>
#include <vector>

#include "destrier/count.hpp"
#include "graph/permutation_group.hpp"

namespace destrier::enumerate {

/// A job with its vertices shuffled, which changes every order and split that an engine chooses.
struct Renumbered {
  Graph graph;
  Problem problem;
  /// The new number of each vertex.
  graph::Permutation numbers;
};

/// How to do a job a second time.
struct Repeat {
  /// The engines to prefer to the first run's, best first. `cuts` is none: it hands its pieces,
  /// or the whole graph, to the others.
  std::vector<Engine> rivals;
  /// Does the job and calls `require_agreement`.
  std::function<Outcome(const Renumbered&, const Options&)> run;
  /// Optional: spares a rival that has no chance.
  std::function<Estimate(const Graph&, const Problem&, const Options&)> estimate{};
};

/// Throws DoubleCheckError if the second run finished with another answer.
void require_agreement(const Outcome& second, bool agrees);

/// The outcome of both runs together.
[[nodiscard]] Outcome second_opinion(const Outcome& first, const Graph& graph,
                                     const Problem& problem, const Options& options,
                                     const Repeat& repeat);

/// The result, checked by a second run if the options ask for one. `unconfirmed` holds what still
/// stands if that run is stopped.
template <class Result>
[[nodiscard]] Result double_checked(Result result, const Graph& graph, const Problem& problem,
                                    const Options& options, const Repeat& repeat,
                                    Result unconfirmed = {}) {
  if (!options.double_check || result.status != Status::done) return result;
  Outcome both = second_opinion(result, graph, problem, options, repeat);
  if (both.status != Status::done) result = std::move(unconfirmed);
  static_cast<Outcome&>(result) = std::move(both);
  return result;
}

}  // namespace destrier::enumerate
