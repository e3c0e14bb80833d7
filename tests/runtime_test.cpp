#include <latch>
#include <numeric>
#include <thread>

#include <gtest/gtest.h>

#include "runtime/machine.hpp"
#include "runtime/phase.hpp"
#include "tests/support/scratch_folder.hpp"

namespace destrier::testing {
namespace {

using runtime::Contribute;
using runtime::Piece;

void add_to(int& total, int part) {
  total += part;
}

TEST(Runtime, EachTaskKeepsItsOwnResult) {
  for (const unsigned threads : {1U, 2U, 16U}) {
    const Options options{.threads = threads};
    runtime::Run run(options);
    const auto results = runtime::execute<int>(
        run, {5000,
              [](std::size_t task, Piece&, const Contribute<int>& contribute) {
                contribute(static_cast<int>(task));
              },
              add_to});
    std::vector<int> expected(5000);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_TRUE(results.complete);
    EXPECT_EQ(results.by_task, expected);
  }
}

// The latch opens only if all the pieces run at once.
TEST(Runtime, OneTaskForksOntoEveryThread) {
  constexpr int threads = 6;
  const Options options{.threads = threads};
  runtime::Run run(options);
  std::latch all_running(threads);
  const auto fork_to_all = [&](std::size_t, Piece& piece, const Contribute<int>& contribute) {
    const auto meet = [&, contribute](Piece& own) {
      all_running.arrive_and_wait();
      contribute(1 << own.thread_index());
    };
    for (int forks = 1; forks < threads && piece.proceed(1, 0);) {
      if (!piece.threads_are_idle()) continue;
      piece.fork(0.1, meet);
      ++forks;
    }
    meet(piece);
  };
  EXPECT_EQ(runtime::execute<int>(run, {1, fork_to_all, add_to}).by_task[0], (1 << threads) - 1);
}

TEST(Runtime, ATaskThatWasCutShortIsNeverDecisive) {
  std::stop_source stop;
  const Options options{.threads = 2, .stop = stop.get_token()};
  runtime::Run run(options);
  const auto endless = [&](std::size_t, Piece& piece, const Contribute<int>&) {
    while (piece.proceed(1, 0)) stop.request_stop();
  };
  const auto results = runtime::execute<int>(run, {3, endless, add_to, [](int) { return true; }});
  EXPECT_FALSE(results.complete);
  EXPECT_FALSE(results.decisive_task);
  EXPECT_EQ(run.outcome("", false).stop_reason, StopReason::cancelled);
}

TEST(Runtime, ADecisiveTaskEndsTheOthers) {
  const Options options{.threads = 2};
  runtime::Run run(options);
  const auto only_second_ends = [](std::size_t task, Piece& piece, const Contribute<int>&) {
    while (task != 1 && piece.proceed(1, 0)) std::this_thread::yield();
  };
  EXPECT_EQ(runtime::execute<int>(run, {9, only_second_ends, add_to, [](int) { return true; }})
                .decisive_task,
            1);
}

TEST(Runtime, AnExceptionEndsTheOthersAndReachesTheCaller) {
  const Options options{.threads = 2};
  runtime::Run run(options);
  const auto second_throws = [](std::size_t task, Piece& piece) {
    if (task == 1) throw std::range_error("from a task");
    while (piece.proceed(1, 0)) std::this_thread::yield();
  };
  EXPECT_THROW((void)runtime::run_tasks(run, 9, second_throws), std::range_error);
}

TEST(Runtime, FreeMemoryIsTheLeastOfMachineAndCgroups) {
  const ScratchFolder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  EXPECT_EQ(runtime::free_memory(root.path()), 8000 * 1024);

  root.write("proc/self/cgroup", "0::/slurm/job\n");
  root.write("sys/fs/cgroup/slurm/job/memory.max", "max\n");
  root.write("sys/fs/cgroup/slurm/memory.max", "5000000\n");
  root.write("sys/fs/cgroup/slurm/memory.stat", "anon 1000000\nfile 3000000\n");
  EXPECT_EQ(runtime::free_memory(root.path()), 4'000'000);

  root.write("proc/self/cgroup", "5:cpu:/a\n4:memory:/b\n");
  root.write("sys/fs/cgroup/memory/b/memory.limit_in_bytes", "123456\n");
  EXPECT_EQ(runtime::free_memory(root.path()), 123'456);
}

}  // namespace
}  // namespace destrier::testing
