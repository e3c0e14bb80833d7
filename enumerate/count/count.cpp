#include "destrier/count.hpp"

#include "enumerate/census/small_answer.hpp"
#include "enumerate/count/cuts/engine.hpp"
#include "enumerate/count/dense/engine.hpp"
#include "enumerate/count/shortcut.hpp"
#include "enumerate/count/sweep/counter.hpp"
#include "enumerate/count/tour_count.hpp"
#include "enumerate/count/tree/tours.hpp"
#include "enumerate/long_job.hpp"
#include "enumerate/requirements.hpp"

namespace destrier {

auto stored_fields(Is<CountResult> auto& result) {
  return std::tie(result.count);
}

namespace {

CountResult count_once(const Graph& graph, const Problem& problem, const Options& options,
                       const enumerate::Shortcut& shortcut = {}) {
  enumerate::require_counting_engine(options);
  runtime::Run run(options);
  if (const auto known = shortcut ? shortcut(run) : std::nullopt; known || run.is_stopped())
    return {run.outcome(enumerate::by_transfer, known.has_value()), known};
  const Measure measure = problem.open ? Measure::paths : Measure::cycles;
  if (const auto small = enumerate::census::small_answer(graph, problem, measure, options)) {
    run.heed_scratch();
    return {run.outcome(enumerate::census::method, true), small->value};
  }
  const enumerate::Instance instance(graph, problem);
  if (problem.from && problem.to &&
      enumerate::census::is_counted_by_ends(graph, problem, options)) {
    run.heed_scratch();
    return {run.outcome(enumerate::census::method, true),
            enumerate::census::paths_between(graph, {{*problem.from, *problem.to}}).front()};
  }
  enumerate::TourCount job(run, instance, options.engine);
  const std::optional<mpz_class> count = job.count();
  return {run.outcome(job.method(), count.has_value()), count};
}

}  // namespace

namespace enumerate {

TourCount::TourCount(runtime::Run& run, const Instance& instance, Engine wanted, Cuts cuts)
    : run_(run) {
  run.heed_scratch();
  if (instance.obstacle() || instance.graph.vertex_count() == 1) {
    by_inspection_ = instance.obstacle() ? 0 : 1;
    return;
  }
  Engines engines{.forecast_search = [&] { return search::forecast(instance, 1); },
                  .search =
                      [&](search::NodeLimit limit) {
                        return as_counts(search::count_tours(run, instance, limit));
                      },
                  .sweep = sweep_counter<sweep::TourSweep>(run, instance),
                  .tree = std::make_unique<tree::TourTree>(run, instance),
                  .dense = dense::tour_counter(run, instance),
                  .cuts = cuts == Cuts::tried ? cuts::tour_counter(run, instance) : nullptr};
  engine_.emplace(run, instance.graph, wanted, std::move(engines));
}

std::optional<mpz_class> TourCount::count() {
  if (by_inspection_) return by_inspection_;
  const auto counts = engine_->count();
  return counts ? std::optional(counts->front()) : std::nullopt;
}

Estimate TourCount::sampled_estimate() {
  return estimate_from(run_, engine_ ? engine_->corrected_choice() : choice());
}

Estimate rough_estimate(const Graph& graph, const Problem& problem, const Options& options) {
  runtime::Run run(options);
  const enumerate::Instance instance(graph, problem);
  return estimate_from(run, TourCount(run, instance, options.engine).choice());
}

std::string_view TourCount::method() const {
  return by_inspection_ ? by_inspection : name_of(choice().engine);
}

Repeat recount(const std::optional<mpz_class>& count) {
  return {counting_rivals(),
          [count](const Renumbered& job, const Options& options) -> Outcome {
            CountResult second = count_once(job.graph, job.problem, options);
            require_agreement(second, second.count == count);
            return second;
          },
          rough_estimate};
}

CountResult count_tours(const Graph& graph, const Problem& problem, const Options& options,
                        const Shortcut& shortcut) {
  return as_long_job<CountResult>(
      options, graph, Work::divisible, std::forward_as_tuple("count", problem),
      [&](const Options& used) {
        const CountResult result = count_once(graph, problem, used, shortcut);
        return double_checked(result, graph, problem, used, recount(result.count));
      });
}

}  // namespace enumerate

CountResult count_tours(const Graph& graph, const Problem& problem, const Options& options) {
  return enumerate::count_tours(graph, problem, options, {});
}

Estimate estimate_tours(const Graph& graph, const Problem& problem, const Options& options) {
  enumerate::require_counting_engine(options);
  runtime::Run run(options);
  run.ignore("double_check", options.double_check);
  const enumerate::Instance instance(graph, problem);
  return enumerate::TourCount(run, instance, options.engine).sampled_estimate();
}

}  // namespace destrier
