#pragma once

// What the portfolio asks of a way to decide: that it works in short turns, and counts its effort.

#include <memory>
#include <optional>

#include "enumerate/decide/closed_graph.hpp"
#include "enumerate/decide/portfolio.hpp"
#include "kernels/decide/cycle_problem.hpp"
#include "runtime/scheduler.hpp"

namespace destrier::enumerate::decide {

/// One turn of a method.
class Turn {
 public:
  Turn(runtime::Subtask& subtask, Effort length) : subtask_(subtask), length_(length) {}

  /// Call this every millisecond or sooner. Returns whether the turn goes on.
  [[nodiscard]] bool spend(Effort effort) {
    spent_ += effort;
    return is_wanted() && spent_ < length_;
  }

  /// For work that cannot pause: whether the answer is still wanted.
  [[nodiscard]] bool is_wanted() {
    constexpr auto between_polls = std::chrono::microseconds(50);
    if (is_wanted_ && spent_ >= next_poll_) {
      is_wanted_ = subtask_.proceed(0, 0);
      next_poll_ = spent_ + between_polls;
    }
    return is_wanted_;
  }

  [[nodiscard]] Effort spent() const { return spent_; }
  /// For turns within this one.
  [[nodiscard]] runtime::Subtask& subtask() const { return subtask_; }

 private:
  runtime::Subtask& subtask_;
  Effort length_;
  Effort spent_{0};
  Effort next_poll_{0};
  bool is_wanted_ = true;
};

/// What a turn came to. At most one field is set.
struct Finding {
  std::optional<std::vector<Vertex>> cycle{};
  std::optional<Obstacle> obstacle{};
  /// The method has no more to try.
  bool gave_up = false;
};

/// What all methods work on, which outlives them.
struct CycleInstance {
  runtime::Run& run;
  ClosedGraph closed;
  /// What forced edges leave of `closed`.
  kernels::CycleProblem problem;
  std::vector<Vertex> forced_at;
  std::uint64_t seed;
  /// For each method that keeps a table.
  std::size_t table_bytes;
  /// If so, a method has no others to leave the work to.
  bool is_named;

  /// For a method whose size is known beforehand.
  [[nodiscard]] bool has_memory_for(std::size_t bytes) const {
    return run.memory_limit(bytes) == bytes;
  }
};

/// A way to decide whether there is a Hamiltonian cycle, which works in turns. Making one is cheap.
class Method {
 public:
  Method() = default;
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  [[nodiscard]] virtual Finding advance(Turn& turn) = 0;
  /// By what to multiply its share of the time, from what it knows of the graph.
  [[nodiscard]] virtual double promise() const { return 1; }
  /// A part of its work for an idle thread, or null.
  [[nodiscard]] virtual std::unique_ptr<Method> split() { return nullptr; }
};

/// A cut set of at most one vertex. Methods take only subjects that have none.
[[nodiscard]] std::optional<Obstacle> find_cut_vertex(const CycleInstance& subject);

[[nodiscard]] std::unique_ptr<Method> refutation_method(const CycleInstance& subject);
[[nodiscard]] std::unique_ptr<Method> rotation_method(const CycleInstance& subject);
[[nodiscard]] std::unique_ptr<Method> sweep_method(const CycleInstance& subject);
[[nodiscard]] std::unique_ptr<Method> tree_method(const CycleInstance& subject);
[[nodiscard]] std::unique_ptr<Method> search_method(const CycleInstance& subject);
[[nodiscard]] std::unique_ptr<Method> sat_method(const CycleInstance& subject);
[[nodiscard]] std::unique_ptr<Method> cuts_method(const CycleInstance& subject);

/// All but the last of those together, on the cycles of a piece of `whole`. It may take no turn.
[[nodiscard]] std::unique_ptr<Method> portfolio_method(const CycleInstance& whole,
                                                       const Instance& piece);

}  // namespace destrier::enumerate::decide
