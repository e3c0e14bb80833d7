#pragma once

// The tree engine: answers a question by joins at the forks of a join tree.
//
// The tree decides the cost, by factors that dwarf any search for it, and a plan's guesses may be
// far too high. So the planner and the tables take turns, and a much better plan starts afresh.

#include "enumerate/tree/evaluation.hpp"

namespace destrier::enumerate::tree {

struct Settings {
  Tables tables = Tables::dropped;
  Workshop::Threads threads = Workshop::Threads::all;
  /// For tables; 0 means the run's limit.
  std::size_t bytes = 0;
  /// If so, the plan follows from the question and the seed alone, and no table is made before
  /// `finish`. Processes that share a job always plan so.
  bool has_fixed_plan = false;
  std::uint64_t seed = 0;
  /// The tables will be made so many times over.
  double load = 1;
  /// Tests set this, so that small jobs are divided as large ones are.
  std::uint64_t least_slices = 1;
};

struct Forecast {
  /// For what is left, on one core. Infinite if there is no plan.
  double seconds = 0;
  double entries = 0;
  double bytes = 0;
  /// The most vertices of a boundary.
  unsigned width = 0;
  /// Why it cannot go on; empty if it can.
  std::string refusal{};
};

/// Why the graph is not worth making a question of; empty if it is.
[[nodiscard]] std::string refusal_by_size(runtime::Run& run, Vertex vertices, std::size_t edges);

/// Every function throws runtime::Stopped if the run must stop.
class Solver {
 public:
  using Spend = kernels::tree::Spend;

  Solver(runtime::Run& run, Question question, const Settings& settings);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() = default;

  [[nodiscard]] const Question& question() const { return question_; }

  /// Works on for about so long, on one core. A join that is cut short is made again, so the laps
  /// should grow. `watch`, if given, hears of all work, and may throw.
  void advance(double seconds, const Spend& watch = {});
  /// The same for a small part of the time that another engine would need, unless this one has no
  /// chance against it.
  void try_to_beat(double rival_seconds);
  /// The same for a lap of a race, which is longer than all before it. Returns the seconds that
  /// its clock is to be charged.
  [[nodiscard]] double take_lap();
  /// The same until it has some plan, or with a fixed plan the last one.
  void make_ready();
  [[nodiscard]] bool is_solved() const { return is_solved_; }
  /// Once it is.
  [[nodiscard]] runtime::Sums solutions() const { return evaluation_->solutions(); }
  [[nodiscard]] bool has_given_up() const { return !refusal_.empty(); }
  [[nodiscard]] Forecast forecast() const;
  /// Whether it is worth a lane beside engines that may take any time, after a first look.
  [[nodiscard]] bool has_a_chance();
  /// By what to multiply its share of a race.
  [[nodiscard]] double promise() const;
  [[nodiscard]] double seconds_spent() const { return work_ * seconds_per_work; }

  /// The solutions by length, with no limit on the work. Nothing if it refuses the run, or other
  /// processes have the rest. `on_part` is given each part of them while that can be traced.
  [[nodiscard]] std::optional<runtime::Sums> finish(
      const std::function<void(const runtime::Sums&)>& on_part = {});
  /// The same, with all in one part, whatever the run.
  [[nodiscard]] std::optional<runtime::Sums> finish_whole();

  /// Of what was solved last: visits the taken links of so many solutions of one length, which
  /// `next_number` names, until `visitor` returns false. Needs kept tables.
  void visit(std::uint64_t length, mpz_class count, const std::function<mpz_class()>& next_number,
             const std::function<bool(const std::vector<Node>&)>& visitor);
  [[nodiscard]] std::vector<Node> witness(std::uint64_t length);

  /// For each of `leaves`, the solutions that take its link. It makes all tables afresh, so the
  /// question's choices may have changed. Needs kept tables. Nothing if it refuses the run.
  [[nodiscard]] std::optional<std::vector<mpz_class>> count_through(std::span<const Node> leaves);

 private:
  struct Paused : std::exception {};

  [[nodiscard]] Spend counting(const Spend& watch);
  void add_table_work(double work);
  [[nodiscard]] double work_left() const;
  [[nodiscard]] bool is_planning_worthwhile() const;
  void plan(const Spend& spend);
  /// Plans for as long as is worthwhile. A long run keeps to the plan that it began with.
  void settle_plan();
  /// The same, but returns false if it refuses the run.
  [[nodiscard]] bool has_final_plan();
  void adopt(std::unique_ptr<Plan> plan);
  [[nodiscard]] Evaluation& evaluation();
  void evaluate(double most_work, const Spend& spend);
  /// Returns false, and gives up, if the tables do not fit.
  bool within_limits(const std::function<void()>& work);
  [[nodiscard]] std::optional<runtime::Sums> finish_in_slices(
      const std::function<void(const runtime::Sums&)>& on_part);

  runtime::Run& run_;
  Question question_;
  Settings settings_;
  Planner planner_;
  std::unique_ptr<Plan> plan_;
  double plan_rating_ = 0;
  std::optional<Workshop> workshop_;
  std::optional<Evaluation> evaluation_;

  /// Of the planner and the tables, and of the tables alone.
  std::atomic<double> work_ = 0;
  double table_work_ = 0;
  bool is_settled_ = false;
  bool is_solved_ = false;
  /// The plan has proved too large, so only a better one is worth evaluating.
  std::string lack_;
  std::string refusal_;
};

}  // namespace destrier::enumerate::tree
