#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "runtime/scheduler.hpp"

namespace destrier::runtime {

/// Adds one piece's result to its task's. It is cheap to copy into a fork.
template <class Result>
using Contribute = std::function<void(Result)>;

/// One step of an engine's plan: a list of tasks that depends on the job alone, never on the
/// number of threads.
template <class Result>
struct Phase {
  std::size_t task_count = 0;
  std::function<void(std::size_t task, Piece& piece, const Contribute<Result>& contribute)> run;
  /// Pieces finish in any order, so this must not depend on it. Result{} is its neutral element.
  std::function<void(Result& total, Result part)> combine;
  /// Optional: whether this result of a whole task makes the other tasks needless.
  std::function<bool(const Result&)> is_decisive{};
};

template <class Result>
struct PhaseResults {
  std::vector<Result> by_task;
  /// Whether every task ran to its end. If not, witnesses in `by_task` hold, but totals do not.
  bool complete = false;
  std::optional<std::size_t> decisive_task{};
};

template <class Result>
[[nodiscard]] PhaseResults<Result> execute(Run& run, const Phase<Result>& phase) {
  PhaseResults<Result> results{std::vector<Result>(phase.task_count)};
  std::mutex mutex;
  const auto start = [&](std::size_t task, Piece& piece) {
    phase.run(task, piece, [&, task](Result part) {
      const std::lock_guard lock(mutex);
      phase.combine(results.by_task[task], std::move(part));
    });
  };
  const auto ends_phase = [&](std::size_t task) {
    if (!phase.is_decisive) return false;
    const std::lock_guard lock(mutex);
    if (!results.decisive_task && phase.is_decisive(results.by_task[task])) {
      results.decisive_task = task;
    }
    return results.decisive_task.has_value();
  };
  results.complete = run_tasks(run, phase.task_count, start, ends_phase) && !results.decisive_task;
  return results;
}

}  // namespace destrier::runtime
