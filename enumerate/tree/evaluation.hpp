#pragma once

// The tables of one plan, from the leaves to the root, and the way back to a solution.

#include "enumerate/tree/planner.hpp"
#include "enumerate/tree/workshop.hpp"
#include "runtime/facts.hpp"
#include "runtime/snapshot.hpp"

namespace destrier::enumerate::tree {

/// Whether a table stays once its parent has been made, as the way back needs.
enum class Tables { dropped, kept };

/// If an exception leaves a function, the finished tables stay, and it may be called again.
class Evaluation {
 public:
  using Spend = kernels::tree::Spend;
  /// A root's table is the sum of those that so many slices of one fork give.
  static constexpr std::uint64_t most_slices = 4096;

  /// All must outlive this.
  Evaluation(Workshop& workshop, const Question& question, const Plan& plan, Tables tables);

  /// Makes every table, or stops at one that is empty. Subtrees run in parallel.
  void fill(const Spend& spend);

  /// The same but for `fork` and its ancestors. It goes on from the snapshot, and keeps that fresh.
  void fill_below(Node fork, runtime::Snapshot& snapshot, const Spend& spend);
  /// Makes those for some of `count` slices of the fork's larger child, in place of any before.
  void fill_slices(Node fork, runtime::Range slices, std::uint64_t count, const Spend& spend);

  /// The solutions by length. Without counts, a length that has any has some.
  [[nodiscard]] runtime::Sums solutions() const;
  /// The taken links of the solutions of one length that have these numbers. Needs kept tables.
  [[nodiscard]] std::vector<std::vector<Node>> trace(std::uint64_t length,
                                                     std::span<const mpz_class> numbers,
                                                     const Spend& spend) const;

  /// For each of `leaves`, the solutions that take its link. Needs kept tables.
  [[nodiscard]] std::vector<mpz_class> count_through(std::span<const Node> leaves,
                                                     const Spend& spend) const;

  /// What the plan guessed for the finished tables, and what they took.
  [[nodiscard]] double planned_work() const { return planned_work_; }
  [[nodiscard]] double work() const { return work_; }

 private:
  /// What a thread needs for one join after another.
  struct Hand {
    kernels::tree::Join join;
    std::array<kernels::tree::Leaf, 2> leaves{};
  };
  enum class State : std::uint8_t { open, done, held_back };

  [[nodiscard]] Hand new_hand() const;
  /// A finished node's table. That of a leaf lasts as long as `leaf` is left alone.
  [[nodiscard]] kernels::tree::Side side(Node node, kernels::tree::Leaf& leaf) const;
  void begin(Node fork, Hand& hand) const;
  void make(Node fork, Hand& hand, unsigned member, const Spend& spend);
  [[nodiscard]] std::vector<std::vector<Node>> tasks() const;
  [[nodiscard]] bool is_ready(const std::vector<Node>& task) const;
  void run_task(const std::vector<Node>& task, unsigned member, const Spend& spend);
  void run_tasks(const Spend& spend, const std::function<void()>& between_waves);
  void write(const runtime::Sink& sink) const;
  void read(const runtime::Source& source);

  Workshop& workshop_;
  const Question& question_;
  const Plan& plan_;
  const graph::JoinTree& tree_;
  Tables keeps_;
  kernels::tree::ListChoices choices_;
  /// For each node; a leaf has no table.
  std::vector<kernels::tree::Table> tables_;
  std::vector<State> states_;
  std::vector<Node> parents_;
  /// The child of a fork of which only `slice_` counts.
  std::optional<Node> sliced_;
  std::pmr::vector<kernels::tree::Block> slice_;

  std::atomic<bool> is_empty_ = false;
  std::atomic<double> planned_work_ = 0;
  std::atomic<double> work_ = 0;
};

}  // namespace destrier::enumerate::tree
