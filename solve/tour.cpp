#include "destrier/tour.hpp"

#include <algorithm>

#include "enumerate/search/engine.hpp"
#include "solve/common.hpp"

namespace destrier {
namespace {

/// Visits checked tours of an instance without an obstacle, each turned as the problem asks.
Outcome visit_tours(runtime::Run& run, const Graph& graph, const Problem& problem,
                    const enumerate::Instance& instance, enumerate::search::Wanted wanted,
                    const std::function<bool(const Tour&)>& visit) {
  const auto checked_visit = [&](Tour tour) {
    if (problem.to && !problem.from) std::ranges::reverse(tour);
    solve::require_valid(verify::check_hamiltonian(graph, problem, tour));
    return visit(tour);
  };
  if (graph.vertex_count() == 1) {
    checked_visit({0});
    return run.outcome(solve::by_inspection, true);
  }
  const bool answered = enumerate::search::accepts(run, graph) &&
                        enumerate::search::list_tours(run, instance, wanted, checked_visit);
  return run.outcome(enumerate::search::method, answered);
}

}  // namespace

TourResult find_tour(const Graph& graph, const Problem& problem, const Options& options) {
  runtime::Run run(options);
  const enumerate::Instance instance(graph, problem);
  if (auto obstacle = instance.obstacle()) {
    return {run.outcome(solve::by_inspection, true), std::nullopt, std::move(obstacle)};
  }
  std::optional<Tour> found;
  const auto keep = [&](const Tour& tour) {
    found = tour;
    return false;
  };
  TourResult result{
      visit_tours(run, graph, problem, instance, enumerate::search::Wanted::first, keep)};
  result.tour = std::move(found);
  if (result.status == Status::done && !result.tour) {
    result.obstacle = Obstacle{Obstacle::Kind::exhaustion};
  }
  return result;
}

ListResult for_each_tour(const Graph& graph, const Problem& problem,
                         const std::function<bool(const Tour&)>& visit, const Options& options) {
  runtime::Run run(options);
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle()) return {run.outcome(solve::by_inspection, true), 0, true};
  std::uint64_t visited = 0;
  bool wants_more = true;
  const auto count_and_visit = [&](const Tour& tour) {
    ++visited;
    wants_more = visit(tour);
    return wants_more;
  };
  const Outcome outcome =
      visit_tours(run, graph, problem, instance, enumerate::search::Wanted::all, count_and_visit);
  return {outcome, visited, wants_more && outcome.status == Status::done};
}

}  // namespace destrier
