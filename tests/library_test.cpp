// The promises that the public API makes to a program that embeds it.

#include <atomic>
#include <thread>

#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "destrier/destrier.hpp"

namespace destrier::testing {
namespace {

TEST(Library, AStoppedRunGivesNoAnswer) {
  const Graph board = Graph::named("knight:8x8");
  std::stop_source stop;
  stop.request_stop();
  for (const Options& options :
       {Options{.stop = stop.get_token()}, Options{.time_limit = std::chrono::seconds(0)}}) {
    EXPECT_FALSE(count_tours(board, {}, options).count);
    EXPECT_FALSE(count_pairs(board, options).count);
    EXPECT_FALSE(count_classes(board, {}, Group::board, options).count);
    EXPECT_FALSE(draw_tours(
                     board, {}, 1, [](const Tour&) { return true; }, options)
                     .population);
    EXPECT_FALSE(decide_lacing(board, {}, options).holds);
    EXPECT_FALSE(find_tour(board, {}, options).obstacle);
    EXPECT_FALSE(longest_trivial_tour(board, {}, options).optimal);
    EXPECT_FALSE(find_symmetry(board, options).group_order);
    EXPECT_EQ(for_each_tour(
                  board, {}, [](const Tour&) { return true; }, options)
                  .stop_reason,
              options.time_limit ? StopReason::time_limit : StopReason::cancelled);
  }
}

TEST(Library, ProgressIsReportedAndMayCancel) {
  std::stop_source stop;
  Progress last;
  const auto note = [&](const Progress& progress) {
    last = progress;
    stop.request_stop();
  };
  const CountResult result =
      count_tours(Graph::named("knight:8x9"), {}, {.stop = stop.get_token(), .on_progress = note});
  EXPECT_EQ(result.stop_reason, StopReason::cancelled);
  EXPECT_FALSE(result.count);
  EXPECT_GT(last.seconds, 0);
  EXPECT_LT(last.fraction, 1);
}

TEST(Library, CallbacksNeverOverlap) {
  std::atomic<int> inside = 0;
  const auto check = [&](const auto& /*anything*/) {
    EXPECT_EQ(++inside, 1);
    std::this_thread::yield();
    return --inside == 0;
  };
  EXPECT_EQ(
      for_each_tour(Graph::named("knight:6x6"), {}, check, {.threads = 8, .on_progress = check})
          .visited,
      9862);
}

TEST(Library, ACallbacksExceptionReachesTheCaller) {
  int visits = 0;
  const auto fail_later = [&](const Tour&) {
    if (++visits == 3000) throw std::range_error("from the visitor");
    return true;
  };
  EXPECT_THROW(for_each_tour(Graph::named("knight:8x8"), {}, fail_later, {.threads = 4}),
               std::range_error);
  EXPECT_EQ(visits, 3000);
}

TEST(Library, RunsInsideTheCallersArenaEvenIfThatIsCancelled) {
  const Graph board = Graph::named("knight:6x6");
  tbb::task_group_context context;
  tbb::task_arena(2).execute([&] {
    const auto job = [&](int index) {
      if (index == 3) context.cancel_group_execution();
      EXPECT_EQ(count_pairs(board, {.threads = 3}).count, 3318960);
    };
    tbb::parallel_for(0, 6, job, context);
  });
}

TEST(Library, KeepsToTheCallersLimitOnThreadsInSilence) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 1);
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(count_pairs(Graph::named("knight:6x6"), {.threads = 8}).count, 3318960);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
}

TEST(Library, OneThreadRepeatsItself) {
  const Graph board = Graph::named("knight:6x8");
  const Options options{.threads = 1, .seed = 5};
  EXPECT_EQ(find_tour(board, {}, options).tour, find_tour(board, {}, options).tour);
  EXPECT_NE(find_tour(board, {}, options).tour, find_tour(board, {}, {.threads = 1}).tour);
  EXPECT_EQ(decide_lacing(board, {}, options).stats.work,
            decide_lacing(board, {}, options).stats.work);
}

TEST(Library, BadInputThrowsInputError) {
  const Graph square = Graph::named("cycle:4");
  const std::vector<Problem> faulty{{.from = 4},
                                    {.from = 1, .to = 1},
                                    {.required = {{0, 2}}},
                                    {.forbidden = {{0, 9}}},
                                    {.required = {{0, 1}}, .forbidden = {{1, 0}}}};
  for (const Problem& problem : faulty) {
    EXPECT_THROW((void)count_tours(square, problem), InputError);
    EXPECT_THROW((void)longest_trivial_tour(square, problem), InputError);
  }
  EXPECT_THROW((void)count_tours(square, {}, {.threads = 5000}), InputError);
  EXPECT_THROW((void)Graph::from_edges(2, {{0, 2}}), InputError);
  EXPECT_THROW((void)Graph::from_edges(2, {}, {"a", "a"}), InputError);
  EXPECT_THROW((void)Graph::named("knight:3..4"), InputError);
}

}  // namespace
}  // namespace destrier::testing
