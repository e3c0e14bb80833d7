#pragma once

// How to run any job, and what every result says of its run.

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace destrier {

class LongRun;

enum class Engine {
  automatic,
  search,
  /// Counts, draws and decides. `join` only counts and draws; docs/sweep.md tells them apart.
  sweep,
  join,
  // The next five only decide, as docs/deciding.md describes.
  sat,
  /// Can only find tours. For a whole property, `harvest` gets many paths from each.
  rotations,
  harvest,
  /// Can only find short reasons for there being none.
  refutation,
  /// Builds the tours of boards from theorems, as docs/constructions.md describes.
  construct,
  /// Joins at the forks of a tree decomposition, for every question. docs/general-graphs.md
  /// describes this and the next two.
  tree,
  /// Only counts: Held-Karp, or inclusion-exclusion.
  dense,
  /// Counts and decides, by settling the sides of small cuts apart.
  cuts,
};

/// In the order of Engine, as --engine and a result's `method` spell them.
inline constexpr auto engine_names = std::to_array<std::string_view>(
    {"auto", "search", "sweep", "join", "sat", "rotations", "harvest", "refutation", "construct",
     "tree", "dense", "cuts"});

[[nodiscard]] constexpr std::string_view name_of(Engine engine) {
  return engine_names.at(static_cast<std::size_t>(engine));
}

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
  /// Repeat the job on the graph renumbered, with another engine if one is about as fast. The
  /// result is stopped unless both runs finish, and DoubleCheckError is thrown if they differ.
  bool double_check = false;
  /// For a checkpoint, or to do one shard of the job.
  LongRun* long_run = nullptr;
  /// A folder for the tables of a counting sweep that pass the memory limit. Nothing is left there.
  std::filesystem::path scratch{};
};

/// `partial`: a shard has done its part, and has no answer by itself.
enum class Status { done, stopped, partial };

/// `inconclusive`: the engine that was named can give only one of the answers, and did not.
enum class StopReason { none, cancelled, time_limit, too_large, inconclusive };

struct Stats {
  double seconds = 0;
  unsigned threads = 0;
  /// Work counters by name, such as "nodes". Which there are depends on the method.
  std::map<std::string, std::uint64_t> work{};
  /// For a counting sweep outside a long run: its work over its longest chain of dependent
  /// work. Otherwise 0.
  double usable_cores = 0;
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
  /// The method of the second run, if `double_check` was asked for and the two agreed.
  std::string confirmed_by{};
  /// What an answer of the construct engine rests on, in words.
  std::string theorem{};
  /// The options that were set but mean nothing to this question, by their names in Options.
  std::vector<std::string> ignored{};
};

}  // namespace destrier
