#include "destrier/tour.hpp"

#include <algorithm>

#include "destrier/error.hpp"
#include "enumerate/search/engine.hpp"
#include "solve/common.hpp"
#include "solve/engine_choice.hpp"

namespace destrier {
namespace {

/// What an engine should call: it turns each tour as the problem asks, checks it, and visits it.
auto checking(const Graph& graph, const Problem& problem,
              const std::function<bool(const Tour&)>& visit) {
  return [&](Tour tour) {
    if (problem.to && !problem.from) std::ranges::reverse(tour);
    solve::require_valid(verify::check_hamiltonian(graph, problem, tour));
    return visit(tour);
  };
}

/// Visits the tours of an instance without an obstacle.
Outcome visit_tours(runtime::Run& run, const Graph& graph, const Problem& problem,
                    const enumerate::Instance& instance, enumerate::search::Wanted wanted,
                    const std::function<bool(const Tour&)>& visit) {
  const auto checked_visit = checking(graph, problem, visit);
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
  solve::require_search(options);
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
  solve::require_search(options);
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

DrawResult draw_tours(const Graph& graph, const Problem& problem, std::uint64_t draws,
                      const std::function<bool(const Tour&)>& visit, const Options& options) {
  if (options.engine == Engine::search)
    throw InputError("random tours need the sweep or join engine");
  runtime::Run run(options);
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle()) return {run.outcome(solve::by_inspection, true), 0, 0};
  std::uint64_t visited = 0;
  const std::function count_and_visit = [&](const Tour& tour) {
    ++visited;
    return visit(tour);
  };
  if (graph.vertex_count() == 1) {
    while (visited < draws && !run.must_stop() && count_and_visit({0})) {
    }
    return {run.outcome(solve::by_inspection, visited == draws || !run.must_stop()), visited, 1};
  }

  std::optional<enumerate::sweep::TourSweep> sweep;
  const solve::Choice choice = solve::choose_sweep(run, options.engine, [&](auto kind) {
    return sweep.emplace(run, instance, kind).forecast();
  });
  std::optional<mpz_class> population;
  if (choice.refusal.empty()) {
    gmp_randclass random(gmp_randinit_mt);
    random.seed(options.seed);
    population = sweep->sample(
        draws, [&](const mpz_class& total) -> mpz_class { return random.get_z_range(total); },
        checking(graph, problem, count_and_visit));
  } else {
    run.refuse(choice.refusal);
  }
  return {run.outcome(solve::method_of(choice.engine), population.has_value()), visited,
          population};
}

}  // namespace destrier
