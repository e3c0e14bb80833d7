#include "enumerate/tree/solver.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "destrier/text.hpp"
#include "kernels/too_many_ends.hpp"
#include "runtime/notes.hpp"
#include "runtime/tally.hpp"

namespace destrier::enumerate::tree {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double most_planning = 6 / seconds_per_work;

std::string too_wide() {
  return fmt::format("no tree decomposition was found whose bags have at most {} vertices",
                     graph::Boundaries::widest_bag);
}

}  // namespace

std::string refusal_by_size(runtime::Run& run, Vertex vertices, std::size_t edges) {
  // Some vertex of any subgraph has fewer neighbours than a bag has vertices.
  if (edges > std::size_t{graph::Boundaries::widest_bag} * vertices) return too_wide();
  // Processes that share a job must choose the same engine.
  if (run.is_shared()) return {};
  return run.lack_of_room(800 * static_cast<double>(edges + vertices), "its plan");
}

Solver::Solver(runtime::Run& run, Question question, const Settings& settings)
    : run_(run),
      question_(std::move(question)),
      settings_(settings),
      planner_(question_, settings.seed) {}

void Solver::add_table_work(double work) {
  table_work_ += work;
  run_.add_to_counter("tree_pairs", static_cast<std::uint64_t>(work));
}

Solver::Spend Solver::counting(const Spend& watch) {
  return [this, watch](std::size_t work) {
    constexpr double work_between_looks = 1U << 14U;
    const double before = work_.fetch_add(static_cast<double>(work));
    if (watch) watch(work);
    if (std::floor(before / work_between_looks) != std::floor(work_ / work_between_looks) &&
        run_.must_stop())
      throw runtime::Stopped();
  };
}

double Solver::work_left() const {
  if (!plan_ || !lack_.empty()) return planner_.rating();
  if (!evaluation_) return plan_->total_work;
  // The tables so far show how much too high the guesses are, the more surely the more they are.
  const double doubt = plan_->total_work / 1000;
  const double planned = evaluation_->planned_work();
  return std::max(0.0, plan_->total_work - planned) * (evaluation_->work() + doubt) /
         (planned + doubt + 1);
}

bool Solver::is_planning_worthwhile() const {
  constexpr double part_of_job = 0.1;
  return !is_settled_ && !planner_.is_hopeless() &&
         (!plan_ || planner_.work_done() <
                        std::min(most_planning, part_of_job * settings_.load * work_left()));
}

void Solver::plan(const Spend& spend) {
  planner_.take_step(spend);
  if (planner_.is_hopeless()) refusal_ = too_wide();
  if (!planner_.has_plan()) return;
  // The tables so far would be lost, so the new plan must beat what is left of the old.
  const double part_left =
      evaluation_ && lack_.empty() ? 1 - evaluation_->planned_work() / plan_->total_work : 1;
  if (!plan_ || planner_.rating() < 0.8 * part_left * plan_rating_) adopt(planner_.plan());
}

void Solver::adopt(std::unique_ptr<Plan> plan) {
  evaluation_.reset();
  plan_ = std::move(plan);
  plan_rating_ = planner_.rating();
  lack_.clear();
}

Evaluation& Solver::evaluation() {
  if (!workshop_) {
    workshop_.emplace(run_, settings_.bytes != 0 ? settings_.bytes : run_.memory_limit(),
                      settings_.threads);
  }
  if (!evaluation_) evaluation_.emplace(*workshop_, question_, *plan_, settings_.tables);
  return *evaluation_;
}

bool Solver::within_limits(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const kernels::OverBudget&) {
    lack_ = "its tables need more than the memory limit of " +
            text::bytes_in_words(static_cast<double>(workshop_->memory().limit()));
  } catch (const kernels::TooManyEnds&) {
    lack_ = "its tables have more open ends than fit";
  }
  evaluation_.reset();
  workshop_.reset();
  return false;
}

void Solver::evaluate(double most_work, const Spend& spend) {
  const double before = work_;
  const double progress = run_.progress();
  const bool shows_progress = std::isinf(most_work);
  try {
    is_solved_ = within_limits([&] {
      Evaluation& tables = evaluation();
      tables.fill([&](std::size_t work) {
        spend(work);
        if (work_ - before > most_work) throw Paused();
        if (!shows_progress) return;
        run_.rewind_progress(progress + (1 - progress) * tables.planned_work() / plan_->total_work);
        run_.advance(work, 0);
      });
    });
  } catch (const Paused&) {
    // The finished tables stay.
  }
  add_table_work(work_ - before);
}

void Solver::advance(double seconds, const Spend& watch) {
  const Spend spend = counting(watch);
  const double last = work_ + seconds / seconds_per_work;
  const bool may_evaluate = !settings_.has_fixed_plan && !run_.is_shared();
  while (!is_solved_ && !has_given_up() && work_ < last) {
    const bool can_evaluate = may_evaluate && plan_ && lack_.empty();
    const double lag = planner_.work_done() - table_work_;
    if (!is_planning_worthwhile()) {
      if (!can_evaluate) break;
      evaluate(last - work_, spend);
    } else if (can_evaluate && lag > 0) {
      evaluate(std::min(lag, last - work_), spend);
    } else {
      plan(spend);
    }
  }
  if (!lack_.empty() && !is_planning_worthwhile()) refusal_ = lack_;
}

void Solver::try_to_beat(double rival_seconds) {
  constexpr double part_of_job = 0.02;
  constexpr double most_seconds = 3;
  // What annealing and a guess that is too high may gain together.
  constexpr double most_gain = 1e3;
  const double seconds = std::min(most_seconds, part_of_job * rival_seconds);
  if (planner_.work_done() == 0) plan(counting({}));
  if (settings_.load * planner_.rating() * seconds_per_work <= most_gain * rival_seconds)
    advance(seconds - seconds_spent());
}

double Solver::take_lap() {
  constexpr double least_seconds = 1e-3;
  const double before = seconds_spent();
  advance(least_seconds + 2 * before);
  return (seconds_spent() - before) / promise();
}

bool Solver::has_a_chance() {
  constexpr double most_seconds = 1e5;
  if (planner_.work_done() == 0) plan(counting({}));
  return !has_given_up() && work_left() * seconds_per_work < most_seconds;
}

void Solver::make_ready() {
  if (settings_.has_fixed_plan || run_.is_long()) return settle_plan();
  while (!plan_ && !has_given_up()) plan(counting({}));
}

Forecast Solver::forecast() const {
  if (has_given_up() || !plan_)
    return {endless, endless, endless, 0, has_given_up() ? refusal_ : too_wide()};
  Forecast forecast{0, std::ranges::max(plan_->entries), 0, plan_->width};
  if (is_solved_) {
    forecast.bytes = static_cast<double>(workshop_->peak_bytes());
  } else {
    forecast.seconds = settings_.load * work_left() * seconds_per_work;
    forecast.bytes = settings_.tables == Tables::kept ? plan_->all_bytes : plan_->peak_bytes;
  }
  return forecast;
}

double Solver::promise() const {
  // The guess is nearly always too high, so one that is near what was spent is good news.
  const double laps_left = work_left() / (1 + work_);
  if (laps_left < 100) return 16;
  return laps_left < 1e6 ? 1 : 0.1;
}

void Solver::settle_plan() {
  if (is_settled_ || is_solved_) return;
  const std::string name =
      run_.is_long() ? "tree " + runtime::fingerprint(question_.links, question_.rules) : "";
  if (auto known = runtime::recall<decltype(graph::JoinTree::forks)>(run_, name)) {
    if (!plan_ || *known != plan_->tree().forks) adopt(planner_.plan_for({std::move(*known)}));
  } else {
    const Spend spend = counting({});
    while (is_planning_worthwhile()) plan(spend);
    if (plan_) runtime::note(run_, name, plan_->tree().forks);
  }
  is_settled_ = true;
}

bool Solver::has_final_plan() {
  settle_plan();
  if (!plan_) run_.refuse(too_wide());
  return plan_ != nullptr;
}

std::optional<runtime::Sums> Solver::finish_whole() {
  if (!settings_.has_fixed_plan && !run_.is_shared()) {
    advance(endless);
  } else if (!is_solved_ && has_final_plan()) {
    evaluate(endless, counting({}));
  }
  if (is_solved_) return evaluation_->solutions();
  run_.refuse(has_given_up() ? refusal_ : lack_);
  return std::nullopt;
}

std::optional<runtime::Sums> Solver::finish(
    const std::function<void(const runtime::Sums&)>& on_part) {
  if (run_.is_long() && !is_solved_) return finish_in_slices(on_part);
  auto sums = finish_whole();
  if (sums && on_part) on_part(*sums);
  return sums;
}

// Every process makes the tables below the costliest join, and every slice those above it again.
std::optional<runtime::Sums> Solver::finish_in_slices(
    const std::function<void(const runtime::Sums&)>& on_part) {
  if (!has_final_plan()) return std::nullopt;
  const graph::JoinTree& tree = plan_->tree();
  if (tree.forks.empty()) return finish_whole();
  const auto costliest =
      static_cast<Node>(std::ranges::max_element(plan_->work) - plan_->work.begin());
  double work_above = 0.1 / seconds_per_work;
  for (Node fork = costliest + 1, below = costliest; fork <= tree.root(); ++fork) {
    if (std::ranges::count(tree.children(fork), below) != 0)
      work_above += plan_->work[below = fork];
  }
  const std::uint64_t slices =
      std::max(settings_.least_slices,
               static_cast<std::uint64_t>(std::min(plan_->work[costliest] / work_above / 4,
                                                   static_cast<double>(Evaluation::most_slices))));
  const Node fork = slices > 1 ? costliest : tree.root();

  runtime::Tally tally(run_, "tree", question_.links, question_.rules, tree.forks);
  tally.lay_out(slices);
  runtime::Snapshot snapshot(run_, tally.name(), settings_.tables);
  const Spend spend = counting(
      [&](std::size_t work) { run_.advance(work, static_cast<double>(work) / plan_->total_work); });
  const double before = work_;
  bool is_filled = false;
  const auto work_on = [&](runtime::Range open) {
    if (!std::exchange(is_filled, true)) evaluation().fill_below(fork, snapshot, spend);
    for (std::uint64_t slice = open.first; slice < open.end; ++slice) {
      evaluation_->fill_slices(fork, {slice, slice + 1}, slices, spend);
      runtime::Sums sums = evaluation_->solutions();
      if (on_part) on_part(sums);
      tally.add({slice, slice + 1}, std::move(sums));
    }
    return true;
  };
  if (!within_limits([&] { tally.for_each_open(work_on); })) run_.refuse(lack_);
  add_table_work(work_ - before);
  evaluation_.reset();
  if (tally.is_complete()) snapshot.discard();
  return tally.total();
}

std::optional<std::vector<mpz_class>> Solver::count_through(std::span<const Node> leaves) {
  if (!has_final_plan()) return std::nullopt;
  const Spend spend = counting([&](std::size_t work) {
    run_.advance(work, static_cast<double>(work) / plan_->total_work / settings_.load);
  });
  const double before = work_;
  std::optional<std::vector<mpz_class>> counts;
  evaluation_.reset();
  if (!within_limits([&] {
        evaluation().fill(spend);
        counts = evaluation_->count_through(leaves, spend);
      }))
    run_.refuse(lack_);
  add_table_work(work_ - before);
  return counts;
}

void Solver::visit(std::uint64_t length, mpz_class count,
                   const std::function<mpz_class()>& next_number,
                   const std::function<bool(const std::vector<Node>&)>& visitor) {
  // A batch shares the index of each join. They grow, so that the first solution comes soon.
  const std::size_t largest_batch = 1 + (1U << 21U) / question_.links.size();
  for (std::size_t batch = 1; count > 0; batch = std::min(4 * batch, largest_batch)) {
    std::vector<mpz_class> numbers(count < batch ? count.get_ui() : batch);
    std::ranges::generate(numbers, std::cref(next_number));
    count -= numbers.size();
    for (const std::vector<Node>& taken : evaluation_->trace(length, numbers, counting({}))) {
      if (run_.must_stop()) throw runtime::Stopped();
      if (!visitor(taken)) return;
    }
  }
}

std::vector<Node> Solver::witness(std::uint64_t length) {
  const mpz_class first = 0;
  return evaluation_->trace(length, {&first, 1}, counting({})).front();
}

}  // namespace destrier::enumerate::tree
