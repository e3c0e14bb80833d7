#pragma once

#include <array>
#include <span>
#include <vector>

#include "enumerate/sweep/plan.hpp"
#include "enumerate/sweep/sweeper.hpp"

namespace destrier::enumerate::sweep {

/// One for each pair of lanes that a model wants.
using Counts = std::vector<mpz_class>;

/// Sweeps both halves of a plan to the separator, and joins them there.
///
/// The tours fall into classes by the first half's last pattern, a *meeting*, and no class needs
/// another's counts. So any set of meetings can be done alone, on just the patterns that lead to
/// it.
class Meetings {
 public:
  /// Sweeps the patterns.
  Meetings(Sweeper& sweeper, const Plan& plan);

  [[nodiscard]] const Program& program() const { return program_; }
  /// One of each orbit of the layout's symmetries, in increasing order.
  [[nodiscard]] std::span<const kernels::Pattern> patterns() const { return patterns_; }

  /// The count for each of the model's wanted pairs of lanes. `share` is this call's part of the
  /// job, for the progress report. If `by_meeting` is given, it gets each meeting's part of the
  /// first count. Throws kernels::OverBudget only if passes cannot help.
  [[nodiscard]] Counts count(double share, std::vector<mpz_class>* by_meeting = nullptr);

  [[nodiscard]] const Route& whole_route(unsigned half) const { return routes_.at(half); }

 private:
  struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// How far a half has come.
  struct Position {
    Route route;
    std::size_t steps_done = 0;
    std::shared_ptr<const kernels::Layer> layer;
  };
  using Positions = std::array<Position, 2>;

  void for_both_halves(const std::function<void(unsigned)>& work);
  void find_meetings();
  void narrow(unsigned half, std::span<const kernels::Pattern> meetings, Route& route,
              std::size_t first_step);
  [[nodiscard]] std::span<const kernels::Pattern> patterns_in(Range range) const;
  [[nodiscard]] double part_of_work(Range range) const;
  [[nodiscard]] Counts descend(Positions positions, Range range);
  void advance_to(Positions& positions, std::array<std::size_t, 2> steps, Range range);
  [[nodiscard]] Counts join(const Positions& positions, Range range);

  Sweeper& sweeper_;
  const Plan& plan_;
  Program program_;
  std::array<Route, 2> routes_;
  std::pmr::vector<kernels::Pattern> patterns_;
  /// A guess at the work of all the meetings before each one, and of all.
  std::pmr::vector<double> work_before_;

  double share_ = 0;
  std::vector<mpz_class>* by_meeting_ = nullptr;
};

/// Calls `work`, and returns false if it was cut short. If the job is too wide, or runs out of
/// memory, this stops the run as too large.
[[nodiscard]] bool within_limits(runtime::Run& run, const Forecast& forecast,
                                 const std::function<void()>& work);

/// The counts that the plan's model wants; nothing if it was cut short.
[[nodiscard]] std::optional<Counts> run_plan(runtime::Run& run, const Plan& plan,
                                             const Tuning& tuning, double share);

}  // namespace destrier::enumerate::sweep
