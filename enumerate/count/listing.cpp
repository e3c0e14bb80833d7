#include <algorithm>
#include <cmath>

#include "destrier/tour.hpp"
#include "enumerate/count/search/engine.hpp"
#include "enumerate/count/sweep/counter.hpp"
#include "enumerate/count/tour_count.hpp"
#include "enumerate/count/tree/tours.hpp"
#include "enumerate/requirements.hpp"
#include "verify/witness.hpp"

namespace destrier {
namespace {

/// What an engine should call: it turns each tour as the problem asks, checks it, and visits it.
auto checking(const Graph& graph, const Problem& problem,
              const std::function<bool(const Tour&)>& visit) {
  return [&](Tour tour) {
    if (problem.to && !problem.from) std::ranges::reverse(tour);
    enumerate::require_valid(verify::check_hamiltonian(graph, problem, tour));
    return visit(tour);
  };
}

ListResult list_once(const Graph& graph, const Problem& problem,
                     const std::function<bool(const Tour&)>& visit, const Options& options) {
  enumerate::require_engine(options, "list tours", {Engine::search});
  runtime::Run run(options);
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle()) return {run.outcome(enumerate::by_inspection, true), 0, true};
  if (graph.vertex_count() == 1) {
    const bool wants_more = visit({0});
    return {run.outcome(enumerate::by_inspection, true), 1, wants_more};
  }
  std::uint64_t visited = 0;
  bool wants_more = true;
  const std::function count_and_visit = [&](const Tour& tour) {
    ++visited;
    wants_more = visit(tour);
    return wants_more;
  };
  const bool answered =
      enumerate::search::accepts(run, graph) &&
      enumerate::search::list_tours(run, instance, checking(graph, problem, count_and_visit));
  return {run.outcome(enumerate::search::method, answered), visited, wants_more && answered};
}

/// The seed alone decides which tours are drawn, so neither the engine nor its plan can follow the
/// memory limit. They are chosen for a small one.
class Sampler {
 public:
  Sampler(runtime::Run& run, const enumerate::Instance& instance, Engine wanted)
      : tree_(run, instance, {.tables = enumerate::tree::Tables::kept, .has_fixed_plan = true}) {
    choice.engine = wanted == Engine::automatic ? Engine::sweep : wanted;
    try {
      choose(run, instance, wanted);
    } catch (const runtime::Stopped&) {
      choice.refusal = "the plan was cut short";
    }
  }

  std::optional<mpz_class> sample(std::uint64_t draws,
                                  const enumerate::sweep::TourSweep::Numbering& next_number,
                                  const std::function<bool(const Tour&)>& visit) {
    return choice.is_sweep() ? sweep_->sample(draws, next_number, visit)
                             : tree_.sample(draws, next_number, visit);
  }

  enumerate::EngineChoice choice;

 private:
  void choose(runtime::Run& run, const enumerate::Instance& instance, Engine wanted) {
    if (wanted == Engine::tree) {
      choice = tree_.forecast({});
      return;
    }
    enumerate::sweep::Goal goal{enumerate::kind_for(wanted)};
    goal.bytes_up_to = [](double bytes) { return std::min(bytes, planned_bytes); };
    auto by_tree = enumerate::EngineChoice::refused(Engine::tree, "it was not tried");
    if (wanted == Engine::automatic && !instance.graph.board()) by_tree = tree_.quick_forecast();
    goal.rival_seconds = by_tree.seconds;
    const auto forecast = sweep_.emplace(run, instance, goal).forecast();
    choice = enumerate::choice_from(run, forecast);
    if (wanted != Engine::automatic) return;
    constexpr double quick_seconds = 0.05;
    if (forecast.seconds > quick_seconds && by_tree.seconds < forecast.seconds &&
        (by_tree.bytes < 10 * planned_bytes || std::isinf(forecast.seconds)))
      choice = by_tree;
    enumerate::apply_ceiling(run, choice);
  }

  static constexpr double planned_bytes = 100e6;

  enumerate::tree::TourTree tree_;
  std::optional<enumerate::sweep::TourSweep> sweep_;
};

DrawResult draw_once(const Graph& graph, const Problem& problem, std::uint64_t draws,
                     const std::function<bool(const Tour&)>& visit, const Options& options) {
  enumerate::require_engine(options, "draw random tours",
                            {Engine::sweep, Engine::join, Engine::tree});
  runtime::Run run(options);
  run.heed_scratch();
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle()) return {run.outcome(enumerate::by_inspection, true), 0, 0};
  std::uint64_t visited = 0;
  const std::function count_and_visit = [&](const Tour& tour) {
    ++visited;
    return visit(tour);
  };
  if (graph.vertex_count() == 1) {
    while (visited < draws && !run.must_stop() && count_and_visit({0})) {
    }
    return {run.outcome(enumerate::by_inspection, visited == draws || !run.must_stop()), visited,
            1};
  }

  Sampler sampler(run, instance, options.engine);
  const enumerate::EngineChoice& choice = sampler.choice;
  std::optional<mpz_class> population;
  if (choice.refusal.empty()) {
    gmp_randclass random(gmp_randinit_mt);
    random.seed(options.seed);
    population = sampler.sample(
        draws, [&](const mpz_class& total) -> mpz_class { return random.get_z_range(total); },
        checking(graph, problem, count_and_visit));
  } else {
    run.refuse(choice.refusal);
  }
  return {run.outcome(name_of(choice.engine), population.has_value()), visited, population};
}

}  // namespace

ListResult for_each_tour(const Graph& graph, const Problem& problem,
                         const std::function<bool(const Tour&)>& visit, const Options& options) {
  ListResult result = list_once(graph, problem, visit, options);
  if (!result.complete) return result;
  return enumerate::double_checked(result, graph, problem, options,
                                   enumerate::recount(result.visited), {{}, result.visited});
}

DrawResult draw_tours(const Graph& graph, const Problem& problem, std::uint64_t draws,
                      const std::function<bool(const Tour&)>& visit, const Options& options) {
  const DrawResult result = draw_once(graph, problem, draws, visit, options);
  return enumerate::double_checked(result, graph, problem, options,
                                   enumerate::recount(result.population), {{}, result.visited});
}

}  // namespace destrier
