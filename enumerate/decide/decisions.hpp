#pragma once

// Single runs of the deciding questions, which their double checks and each other share.

#include "destrier/lace.hpp"
#include "destrier/tour.hpp"
#include "enumerate/double_check.hpp"

namespace destrier::enumerate {

/// Whether a "no" is worth a little more work to find a short reason.
enum class Reason { wanted, needless };

/// One run each, whatever the options say about a double check.
[[nodiscard]] TourResult find_tour_once(const Graph& graph, const Problem& problem,
                                        const Options& options, Reason reason);
[[nodiscard]] LaceResult decide_lacing_once(const Graph& graph, const LaceProblem& problem,
                                            const Options& options, Reason reason);

/// A "no" is checked by another complete method if one can. A "yes" has its witnesses, and only
/// the same methods can be relied on to find them again.
[[nodiscard]] inline std::vector<Engine> rivals_for(bool answer) {
  return answer ? std::vector<Engine>{}
                : std::vector{Engine::sat, Engine::sweep, Engine::tree, Engine::search};
}

/// For a double check: a graph that is renumbered is no board, and has no theorem.
[[nodiscard]] inline Options for_any_graph(Options options) {
  if (options.engine == Engine::construct) options.engine = Engine::automatic;
  return options;
}

/// Checks whether there is a tour by deciding it again.
[[nodiscard]] Repeat decide_again(bool exists);

}  // namespace destrier::enumerate
