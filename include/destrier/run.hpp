#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

namespace destrier {

/// `sweep` and `join` only count and draw tours; docs/sweep.md tells them apart.
enum class Engine { automatic, search, sweep, join };

struct Progress {
  /// The estimated part of the job that is done, from 0 to 1.
  double fraction = 0;
  /// Search nodes and sweep states so far.
  std::uint64_t work = 0;
  double seconds = 0;
};

/// How to run a job. No option changes a count, a verdict or a length.
struct Options {
  /// 0 means every core that the process may use.
  unsigned threads = 0;
  std::stop_token stop{};
  std::optional<std::chrono::duration<double>> time_limit{};
  /// Bytes for tables. 0 means most of what the machine, or the process's cgroup, has free.
  std::size_t memory_limit = 0;
  Engine engine = Engine::automatic;
  /// With one thread, the same seed gives the same witnesses and work counters.
  std::uint64_t seed = 0;
  /// Called about ten times a second, from any thread, never during another callback of the job.
  std::function<void(const Progress&)> on_progress{};
};

enum class Status { done, stopped };

enum class StopReason { none, cancelled, time_limit, too_large };

struct Stats {
  double seconds = 0;
  unsigned threads = 0;
  /// Work counters by name, such as "nodes". Which there are depends on the method.
  std::map<std::string, std::uint64_t> work{};
};

/// What every result says about its run.
struct Outcome {
  Status status = Status::done;
  StopReason stop_reason = StopReason::none;
  /// For a stopped run, the reason in words.
  std::string message{};
  /// What settled the question, such as "search".
  std::string method{};
  Stats stats{};
};

}  // namespace destrier
