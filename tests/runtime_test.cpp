#include <latch>
#include <numeric>
#include <thread>

#include <gtest/gtest.h>

#include "runtime/machine.hpp"
#include "runtime/phase.hpp"
#include "runtime/team.hpp"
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

TEST(Team, NestedLoopsVisitEveryItemAndKeepMembersApart) {
  const Options options{.threads = 5};
  runtime::Run run(options);
  runtime::Team team(run);
  std::vector<std::size_t> sums(team.size());
  team.for_each(3, [&](std::size_t, unsigned) {
    for (int round = 0; round < 100; ++round) {
      team.for_each(100, [&](std::size_t item, unsigned member) { sums.at(member) += item; });
    }
  });
  EXPECT_EQ(std::reduce(sums.begin(), sums.end()), 3 * 100 * 4950);
}

TEST(Team, AFailureEndsEveryLoopAndLeavesTheTeamUsable) {
  const Options options{.threads = 2};
  runtime::Run run(options);
  runtime::Team team(run);
  const auto one_fails = [&](std::size_t item, unsigned) {
    if (item == 0) team.for_each(9, [](std::size_t, unsigned) { throw std::range_error("inner"); });
    for (int round = 0; round < 1000; ++round) team.for_each(2, [](std::size_t, unsigned) {});
  };
  EXPECT_THROW(team.for_each(2, one_fails), std::range_error);
  std::atomic<int> visits = 0;
  team.for_each(7, [&](std::size_t, unsigned) { ++visits; });
  EXPECT_EQ(visits, 7);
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
