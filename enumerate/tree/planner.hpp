#pragma once

// Looks for a cheap join tree, in steps that each cost about as much as all before.

#include <memory>

#include "enumerate/tree/question.hpp"
#include "kernels/tree/join.hpp"

namespace destrier::enumerate::tree {

/// Work is counted in pairs of entries, and the planner's in members of boundaries. Either takes
/// about this long.
inline constexpr double seconds_per_work = 40e-9;

/// A join tree, with guesses that are nearly always high.
struct Plan {
  Plan(const graph::Boundaries& boundaries, const graph::RatedTree& rated,
       const kernels::tree::Rules& rules);

  [[nodiscard]] const graph::JoinTree& tree() const { return layout.tree; }

  kernels::tree::Layout layout;
  /// For each node.
  std::vector<double> entries;
  std::vector<double> work;
  double total_work = 0;
  /// The most vertices of a boundary.
  unsigned width = 0;
  /// Of the tables that wait for their joins at one time, and of all.
  double peak_bytes = 0;
  double all_bytes = 0;
};

class Planner {
 public:
  /// `question` must outlive this.
  Planner(const Question& question, std::uint64_t seed);

  /// What the steps lead to depends on the question and the seed alone. Once `spend` has thrown,
  /// there can be no more.
  void take_step(const kernels::tree::Spend& spend);
  /// Whether no more steps can give a first plan.
  [[nodiscard]] bool is_hopeless() const;
  [[nodiscard]] double work_done() const { return work_done_; }

  /// Whether the best tree so far fits the kernel.
  [[nodiscard]] bool has_plan() const;
  /// Of that tree, whether or not it fits; infinite if there is none.
  [[nodiscard]] double rating() const { return rating_; }
  [[nodiscard]] std::unique_ptr<Plan> plan() const;
  [[nodiscard]] std::unique_ptr<Plan> plan_for(graph::JoinTree tree) const;

 private:
  void consider(graph::JoinTree tree);

  const Question& question_;
  graph::Boundaries boundaries_;
  graph::Random random_;
  unsigned steps_ = 0;
  double work_done_ = 0;
  std::optional<graph::RatedTree> best_;
  double rating_;
};

}  // namespace destrier::enumerate::tree
