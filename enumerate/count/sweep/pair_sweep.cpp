// The paths between all pairs: one sweep for each batch of them.

#include <cmath>

#include "enumerate/count/sweep/counting.hpp"
#include "enumerate/count/sweep/estimate.hpp"
#include "enumerate/count/sweep/pair_batches.hpp"
#include "enumerate/count/sweep/stored.hpp"
#include "runtime/notes.hpp"

namespace destrier::enumerate::sweep {

struct PairSweep::Batches {
  /// Its cost is that of one lane.
  Plan base;
  std::size_t orbit_count = 0;
  std::optional<PairBatches> planner{};
  std::vector<Batch> list{};
  /// For each of the list.
  std::vector<Plan> plans{};

  [[nodiscard]] Forecast forecast() const {
    return plans.empty() ? forecast_of(base) : forecast_of(plans);
  }
};

PairSweep::PairSweep(runtime::Run& run, const Instance& instance, const std::vector<Orbit>& orbits,
                     Goal goal, const Tuning& tuning)
    : run_(run), tuning_(tuning) {
  Instance free_ends = instance;
  free_ends.ends.clear();
  // In a plain sweep next to no pair lies astride.
  if (goal.kind != Kind::plain) goal.kind = Kind::join;
  Goal loaded = goal;
  loaded.load *= 2 + std::sqrt(static_cast<double>(orbits.size())) / 2;
  const auto batches_on = [&](Plan base, const Goal& own_goal) {
    Batches batches{std::move(base), orbits.size()};
    if (std::isinf(batches.base.cost.seconds)) return batches;
    const PairBatches& planner =
        batches.planner.emplace(instance, batches.base, own_goal, tuning.lanes);
    batches.list = planner.batches_of(orbits);
    for (const Batch& batch : batches.list)
      batches.plans.push_back(planner.plan_of(batch, true).plan);
    return batches;
  };
  // A layout that is tuned to just fit is slow if the model is at all hopeful.
  Goal wary = goal;
  if (goal.bytes_up_to) {
    constexpr double margin = 1.5;
    wary.bytes_up_to = [&](double wanted) { return goal.bytes_up_to(margin * wanted) / margin; };
  }
  loaded.seconds_with_ends = [&](const Layout& layout) {
    return batches_on(plan_of(Model::of_tours(free_ends), layout), wary).forecast().seconds;
  };
  batches_ = std::make_shared<Batches>(batches_on(plan_tours(run, free_ends, loaded), goal));
}

Forecast PairSweep::forecast() const {
  return batches_->forecast();
}

Forecast PairSweep::sampled_forecast() const {
  return batches_->plans.empty() ? forecast() : sample_branches(run_, batches_->plans, tuning_);
}

std::optional<std::vector<mpz_class>> PairSweep::count() const {
  struct Waiting {
    Batch batch;
    double share = 0;
    bool is_halved = false;
  };
  std::vector<mpz_class> counts(batches_->orbit_count);
  const Forecast all = forecast();
  bool is_whole = true;
  const bool finished = within_limits(run_, all, [&] {
    Sweeper sweeper(run_, batches_->base, tuning_);
    std::vector<Waiting> waiting;
    for (std::size_t i = 0; i < batches_->list.size(); ++i)
      waiting.push_back({batches_->list[i], batches_->plans[i].cost.seconds / all.seconds});
    while (!waiting.empty()) {
      const auto [batch, share, is_halved] = std::move(waiting.back());
      waiting.pop_back();
      const double progress = run_.progress();
      const BatchPlan planned = batches_->planner->plan_of(batch, !is_halved);
      const Plan& plan = planned.plan;
      const std::string halved = "halved " + runtime::fingerprint(plan.model);
      const bool was_halved = runtime::recall<bool>(run_, halved).has_value();
      try {
        if (was_halved) throw kernels::OverBudget();
        const auto found = sweep_plan(sweeper, plan, share);
        is_whole = is_whole && found;
        for (std::size_t i = 0; is_whole && i < batch.size(); ++i)
          counts[batch[i].orbit] = planned.paths_of(i, *found);
      } catch (const std::bad_alloc&) {
        run_.rewind_progress(progress);
        // Fewer lanes take less memory, but have other meetings than those of other processes.
        if (batch.size() == 1 || (run_.is_shared() && !was_halved)) throw;
        runtime::note(run_, halved, true);
        const auto middle = batch.begin() + std::ssize(batch) / 2;
        waiting.push_back({Batch(batch.begin(), middle), share / 2, true});
        waiting.push_back({Batch(middle, batch.end()), share / 2, true});
      }
    }
  });
  if (!finished || !is_whole) return std::nullopt;
  return counts;
}

}  // namespace destrier::enumerate::sweep
