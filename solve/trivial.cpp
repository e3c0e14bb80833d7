#include "destrier/trivial.hpp"

#include <algorithm>

#include "destrier/error.hpp"
#include "enumerate/search/engine.hpp"
#include "solve/common.hpp"
#include "solve/double_check.hpp"
#include "solve/engine_choice.hpp"
#include "verify/witness.hpp"

namespace destrier {
namespace {

TrivialResult longest_once(const Graph& graph, const Problem& problem, const Options& options) {
  runtime::Run run(options);
  if (!problem.required.empty() || !problem.forbidden.empty()) {
    throw InputError("a trivial tour takes no required or forbidden edges");
  }
  solve::require_engine(options, "find trivial tours", {Engine::search});
  enumerate::validate(graph, problem);
  enumerate::search::LongestInduced longest;
  if (enumerate::search::accepts(run, graph)) {
    longest = enumerate::search::longest_induced(run, graph, problem.asks_for_paths(),
                                                 enumerate::fixed_ends(problem));
  }
  if (problem.to && !problem.from) std::ranges::reverse(longest.tour);
  if (!longest.tour.empty()) {
    solve::require_valid(verify::check_trivial(graph, problem, longest.tour));
  }
  const std::size_t upper_bound = longest.proved ? longest.tour.size() : graph.vertex_count();
  return {run.outcome(enumerate::search::method, longest.proved), std::move(longest.tour),
          upper_bound, longest.proved};
}

}  // namespace

TrivialResult longest_trivial_tour(const Graph& graph, const Problem& problem,
                                   const Options& options) {
  const TrivialResult result = longest_once(graph, problem, options);
  const auto repeat = [&](const solve::Renumbered& job, const Options& again) -> Outcome {
    const TrivialResult second = longest_once(job.graph, job.problem, again);
    solve::require_agreement(second, second.tour.size() == result.tour.size());
    return second;
  };
  TrivialResult unconfirmed = result;
  unconfirmed.upper_bound = graph.vertex_count();
  unconfirmed.optimal = false;
  return solve::double_checked(result, graph, problem, options, {{}, repeat}, unconfirmed);
}

}  // namespace destrier
