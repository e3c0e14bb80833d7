#pragma once

// One job in shards, or stopped and resumed.

#include <gtest/gtest.h>

#include "destrier/long_run.hpp"
#include "runtime/job_sequence.hpp"
#include "runtime/run.hpp"
#include "tests/support/random_graphs.hpp"
#include "tests/support/scratch_folder.hpp"

namespace destrier::testing {

/// Calls `solve` as each shard, and returns what it gives for their merge.
template <class Solve>
auto merged_from(unsigned shards, Options options, Solve solve) {
  std::vector<LongRun::Part> parts;
  for (unsigned index = 0; index < shards; ++index) {
    LongRun shard({.shard = Shard{index, shards}});
    options.long_run = &shard;
    (void)solve(options);
    parts.push_back(shard.last_part());
  }
  LongRun merge(LongRun::Settings{});
  merge.merge(parts);
  options.long_run = &merge;
  return solve(options);
}

/// Stops `solve` ever later, with a new run on the checkpoint each time, until `is_done`.
template <class Solve, class IsDone>
auto resumed(Cases& cases, Options options, Solve solve, IsDone is_done) {
  const ScratchFolder folder;
  for (std::int64_t polls = 1 + cases.below(4);;
       polls += 1 + cases.below(2 * static_cast<std::size_t>(polls))) {
    LongRun run({.checkpoint = folder.path(), .interval = std::chrono::hours(1)});
    runtime::JobSequence::of(run).stop_after(polls);
    options.long_run = &run;
    options.threads = 1 + cases.below(3);
    if (auto result = solve(options); is_done(result)) return result;
  }
}

inline bool has_status_done(const Outcome& outcome) {
  return outcome.status == Status::done;
}

/// For an engine that is called directly.
inline runtime::Run open_run(const Options& options) {
  if (options.long_run != nullptr) {
    EXPECT_TRUE(runtime::JobSequence::of(*options.long_run).open_job("test", true));
  }
  return runtime::Run(options);
}

}  // namespace destrier::testing
