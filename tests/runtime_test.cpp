#include <latch>
#include <numeric>
#include <thread>

#include <gtest/gtest.h>

#include "runtime/machine.hpp"
#include "runtime/scratch_space.hpp"
#include "runtime/tallied_tasks.hpp"
#include "runtime/team.hpp"
#include "tests/support/scratch_folder.hpp"

namespace destrier::testing {
namespace {

using runtime::Contribute;
using runtime::Subtask;

/// The sums of the tasks, if all ran to their end.
std::optional<runtime::Sums> sums_of(runtime::Run& run, std::size_t tasks,
                                     const runtime::TalliedTask& task) {
  runtime::Tally tally(run);
  tally.lay_out(tasks);
  (void)runtime::run_tallied(run, tally, {0, tasks}, task);
  return tally.total();
}

TEST(Runtime, EachTaskAddsToItsOwnSum) {
  for (const unsigned threads : {1U, 2U, 16U}) {
    const Options options{.threads = threads};
    runtime::Run run(options);
    const auto sums = sums_of(
        run, 5000,
        [](std::size_t task, Subtask&, const Contribute& contribute) { contribute(task, task); });
    std::vector<mpz_class> expected(5000);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(runtime::in_order(sums.value(), 5000), expected);
  }
}

// The latch opens only if all the subtasks run at once.
TEST(Runtime, OneTaskForksOntoEveryThread) {
  constexpr int threads = 6;
  const Options options{.threads = threads};
  runtime::Run run(options);
  std::latch all_running(threads);
  const auto fork_to_all = [&](std::size_t, Subtask& subtask, const Contribute& contribute) {
    const auto meet = [&, contribute](Subtask& own) {
      all_running.arrive_and_wait();
      contribute(0, 1 << own.thread_index());
    };
    for (int forks = 1; forks < threads && subtask.proceed(1, 0);) {
      if (!subtask.threads_are_idle()) continue;
      subtask.fork(0.1, meet);
      ++forks;
    }
    meet(subtask);
  };
  EXPECT_EQ(sums_of(run, 1, fork_to_all).value()[0], (1 << threads) - 1);
}

TEST(Runtime, ATaskThatWasCutShortIsNotTallied) {
  std::stop_source stop;
  const Options options{.threads = 2, .stop = stop.get_token()};
  runtime::Run run(options);
  const auto endless = [&](std::size_t, Subtask& subtask, const Contribute& contribute) {
    contribute(0, 1);
    while (subtask.proceed(1, 0)) stop.request_stop();
  };
  EXPECT_FALSE(sums_of(run, 1, endless));
  EXPECT_EQ(run.outcome("", false).stop_reason, StopReason::cancelled);
}

TEST(Runtime, ATaskThatSettlesThePhaseEndsTheOthers) {
  const Options options{.threads = 2};
  runtime::Run run(options);
  EXPECT_TRUE(runtime::run_tasks(run, 9, [](std::size_t task, Subtask& subtask) {
    if (task == 1) subtask.settle_phase();
    while (subtask.proceed(1, 0)) std::this_thread::yield();
  }));
}

TEST(Runtime, AnExceptionEndsTheOthersAndReachesTheCaller) {
  const Options options{.threads = 2};
  runtime::Run run(options);
  const auto second_throws = [](std::size_t task, Subtask& subtask) {
    if (task == 1) throw std::range_error("from a task");
    while (subtask.proceed(1, 0)) std::this_thread::yield();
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

TEST(Runtime, AScratchFileReusesItsRoomForTablesOfOtherSizes) {
  const ScratchFolder folder;
  runtime::ScratchSpace space(folder.path());
  for (std::size_t size = 10'001; size < 300'000; size += size / 3) {
    std::vector<std::pmr::string> tables;
    for (std::size_t i = 0; i < 900'000 / size; ++i)
      tables.emplace_back(size, static_cast<char>(i), &space);
    for (std::size_t i = 0; i < tables.size(); ++i)
      EXPECT_EQ(tables[i].find_first_not_of(static_cast<char>(i)), std::string::npos);
    // Not in the order of their places.
    std::swap(tables.front(), tables[tables.size() / 2]);
  }
  EXPECT_EQ(space.file_bytes(), 1U << 20U);
}

TEST(Runtime, AScratchFileLeavesRoomOnItsDisk) {
  const ScratchFolder folder;
  runtime::ScratchSpace space(folder.path());
  const std::size_t nearly_all = std::filesystem::space(folder.path()).available / 256 * 255;
  ASSERT_LT(space.free_bytes(), nearly_all);
  EXPECT_THROW((void)space.allocate(nearly_all), runtime::ScratchFull);
  EXPECT_EQ(space.file_bytes(), 0U);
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

TEST(Runtime, ACgroupsQuotaLimitsTheCores) {
  const ScratchFolder root;
  const unsigned all = runtime::usable_cores(root.path());
  root.write("proc/self/cgroup", "0::/pod/job\n");
  root.write("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  EXPECT_EQ(runtime::usable_cores(root.path()), all);
  root.write("sys/fs/cgroup/pod/cpu.max", "50000 100000\n");
  EXPECT_EQ(runtime::usable_cores(root.path()), 1);

  root.write("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/b\n");
  root.write("sys/fs/cgroup/cpu/b/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/b/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(runtime::usable_cores(root.path()), all);
  root.write("sys/fs/cgroup/cpu/b/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(runtime::usable_cores(root.path()), 1);
}

TEST(Team, AFailureThatTearsAnItemOutranksAnEarlierStop) {
  const Options options{.threads = 2};
  runtime::Run run(options);
  runtime::Team team(run);
  std::latch both_begun(2);
  const auto fail = [&](std::size_t item, unsigned /*member*/) {
    both_begun.arrive_and_wait();
    if (item == 0) throw runtime::Stopped();
    try {
      // An inner loop throws once the team has heard of the stop.
      for (;;) team.for_each(1, [](std::size_t, unsigned) {});
    } catch (const runtime::Stopped&) {
      throw std::bad_alloc();
    }
  };
  EXPECT_THROW(team.for_each(2, fail), std::bad_alloc);
}

}  // namespace
}  // namespace destrier::testing
