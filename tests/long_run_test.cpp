// Dividing and resuming, engine by engine. Tunings send small graphs down the paths of large ones.

#include <gtest/gtest.h>

#include "destrier/destrier.hpp"
#include "enumerate/count/sweep/engine.hpp"
#include "enumerate/decide/ledger.hpp"
#include "enumerate/induced/engine.hpp"
#include "runtime/job_sequence.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/random_graphs.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/sweep_tunings.hpp"

namespace destrier::testing {
namespace {

TEST(Stage, JoinsStretchesAndRefusesAnOverlap) {
  const auto stretch = [](std::uint64_t first, std::uint64_t end) {
    runtime::Stage stage{std::pair<std::uint64_t, std::string>(9, "")};
    stage.done[first] = {end, {{0, end - first}}};
    return stage;
  };
  runtime::Stage stage = stretch(2, 4);
  stage.absorb(stretch(6, 9));
  EXPECT_EQ(runtime::encoded(stage.open_in({1, 8})),
            runtime::encoded(std::vector<runtime::Range>{{1, 2}, {4, 6}}));
  EXPECT_THROW(stage.absorb(stretch(3, 5)), InputError);
  EXPECT_THROW(stage.absorb(stretch(5, 7)), InputError);
  EXPECT_THROW(stage.absorb({std::pair<std::uint64_t, std::string>(8, "")}), InputError);
  stage.absorb(stretch(4, 6));
  EXPECT_FALSE(stage.is_complete());
  stage.absorb(stretch(0, 2));
  EXPECT_TRUE(stage.is_complete());
  EXPECT_EQ(stage.done.at(0).sums.at(0), 9);
}

TEST(Encoding, RoundTripsAndRefusesWhatIsCutOff) {
  using Value = std::tuple<std::vector<std::int32_t>, std::optional<mpz_class>,
                           std::map<std::string, double>, std::uint64_t>;
  const Value value{
      {-1, 0, 70'000}, mpz_class(1) << 200U, {{"a", 0.5}, {"", -2}}, ~std::uint64_t{0}};
  const std::string bytes = runtime::encoded(value);
  EXPECT_EQ(runtime::decoded<Value>(bytes), value);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const std::string start = bytes.substr(0, size);
    EXPECT_THROW((void)runtime::decoded<Value>(start), runtime::Garbled);
    EXPECT_EQ(runtime::from_letters(runtime::as_letters(start)), start);
  }
}

TEST(LongRun, SweepsMatchTheSearchInShardsAndResumed) {
  namespace sweep = enumerate::sweep;
  Cases cases(701);
  for (int i = 0; i < 60; ++i) {
    const Vertex n = 12 + cases.below(8);
    const Graph graph = i % 4 == 0 ? Graph::named("king:4x5") : cases.graph(n, 480 / n);
    const Problem problem = cases.problem(graph);
    const enumerate::Instance instance(graph, problem);
    if (instance.obstacle()) continue;
    sweep::Tuning tuning = some_tuning(cases);
    tuning.least_shares = 2;
    const sweep::Goal goal = some_goal(cases);
    const auto count = [&](const Options& options) {
      runtime::Run run = open_run(options);
      return sweep::TourSweep(run, instance, goal, tuning).count();
    };
    const auto expected = count_tours(graph, problem, cases.options()).count;
    ASSERT_EQ(merged_from(2 + cases.below(6), {}, count), expected)
        << describe_case(graph, problem);
    if (i % 4 != 0) continue;
    ASSERT_EQ(resumed(cases, {}, count, [](const auto& found) { return found.has_value(); }),
              expected);
  }
}

TEST(LongRun, SweepsThatSplitAtEveryDepthAndAreStoppedAtRandomMatchBruteForce) {
  namespace sweep = enumerate::sweep;
  Cases cases(705);
  for (unsigned i = 0; i < rounds(80); ++i) {
    const Graph graph =
        i % 2 == 0 ? cases.symmetric_graph(8 + cases.below(3)) : cases.graph(10, 55);
    const Problem problem = cases.ends(graph);
    const enumerate::Instance instance(graph, problem);
    if (instance.obstacle()) continue;
    const auto count = [&](const Options& options) {
      // Each sitting may split otherwise than the one before.
      sweep::Tuning tuning = some_tuning(cases);
      tuning.leaf_bytes = 0;
      runtime::Run run = open_run(options);
      return sweep::TourSweep(run, instance, {.kind = sweep::Kind::join, .load = 1e3}, tuning)
          .count();
    };
    ASSERT_EQ(resumed(cases, {}, count, [](const auto& found) { return found.has_value(); }),
              all_tours(graph, problem).size())
        << describe_case(graph, problem);
  }
}

TEST(LongRun, SearchesMatchTheSweepInShardsAndResumed) {
  Cases cases(702);
  for (unsigned i = 0; i < rounds(6); ++i) {
    const Graph graph =
        i == 0 ? Graph::named(scaled("queen:3x5", "queen:3x4")) : cases.graph(scaled(15U, 13U), 60);
    const Problem problem = cases.problem(graph);
    const auto count = [&](const Options& options) { return count_tours(graph, problem, options); };
    const auto expected = count({.engine = Engine::join}).count;
    ASSERT_EQ(merged_from(7, cases.options(), count).count, expected)
        << describe_case(graph, problem);
    ASSERT_EQ(resumed(cases, cases.options(), count, has_status_done).count, expected);
  }
}

TEST(LongRun, TheFrontierEngineCountsTheSameInShardsAndResumed) {
  Cases cases(706);
  for (unsigned i = 0; i < rounds(16); ++i) {
    const Graph graph = cases.graph(8 + cases.below(7), 35);
    const auto count = [&](const Options& options) {
      return count_any_length(graph, {}, {.by_length = true}, options);
    };
    const std::string expected = runtime::encoded(count({}).lengths);
    ASSERT_EQ(runtime::encoded(merged_from(2 + cases.below(6), {}, count).lengths), expected);
    ASSERT_EQ(runtime::encoded(resumed(cases, {}, count, has_status_done).lengths), expected);
    const auto placed = [&](Options options) {
      options.engine = i % 2 == 0 ? Engine::sweep : Engine::tree;
      return place(graph, {3}, options);
    };
    ASSERT_EQ(resumed(cases, {}, placed, has_status_done).count,
              place(graph, {3}, cases.options()).count);
    ASSERT_EQ(merged_from(3, {}, placed).count, place(graph, {3}).count);
  }
}

TEST(LongRun, LacingFindsTheSameFailures) {
  Cases cases(703);
  for (int i = 0; i < 40; ++i) {
    const Graph graph =
        i % 2 == 0 ? cases.symmetric_graph(8 + cases.below(12)) : cases.graph(12, 40);
    const LaceProblem problem{.all_failures = i % 4 < 3, .with_evidence = true};
    const auto lace = [&](const Options& options) {
      return decide_lacing(graph, problem, options);
    };
    const LaceResult expected = lace({});
    for (const LaceResult& result :
         {merged_from(2 + cases.below(6), {}, lace), resumed(cases, {}, lace, has_status_done)}) {
      ASSERT_EQ(result.holds, expected.holds) << describe_case(graph);
      ASSERT_TRUE(!problem.all_failures || result.failing_pairs == expected.failing_pairs)
          << describe_case(graph);
    }
  }
}

TEST(LongRun, LacingDividesAGraphWithManyTwins) {
  const Graph graph = Graph::named("multipartite:20,21,29,70");
  const auto lace = [&](const Options& options) {
    return decide_lacing(graph, {.all_failures = true}, options);
  };
  // The largest part holds half the vertices, so a path has an end in it.
  EXPECT_EQ(lace({}).failing_pairs.size(), 70 * 69 / 2);
  EXPECT_EQ(merged_from(3, {}, lace).failing_pairs, lace({}).failing_pairs);
}

TEST(LongRun, ALedgerThatAStopCutShortIsNotForSaving) {
  const Graph graph = Graph::named("complete:400");
  const enumerate::Instance instance(graph, {});
  graph::Permutation swap = graph::identity(400);
  graph::Permutation turn = swap;
  std::swap(swap[0], swap[1]);
  std::rotate(turn.begin(), turn.begin() + 1, turn.end());
  for (const bool is_shard : {false, true}) {
    const Options options{.time_limit = std::chrono::seconds(0)};
    runtime::Run run(options);
    enumerate::decide::Ledger ledger(run, instance, {swap, turn});
    EXPECT_TRUE(ledger.is_whole());
    is_shard ? ledger.keep_to({0, 1}) : void(ledger.settle({0, 1}));
    EXPECT_FALSE(ledger.is_whole());
    EXPECT_FALSE(ledger.is_complete());
  }
}

TEST(LongRun, TrivialToursHaveTheSameLengthAndCount) {
  namespace induced = enumerate::induced;
  const std::vector<std::string> boards{scaled("knight:6x7", "knight:5x6"),
                                        scaled("king:6x6", "king:5x5"),
                                        scaled("grid:5x8", "grid:5x6"), "knight:5x5:cylinder"};
  Cases cases(704);
  for (unsigned i = 0; i < rounds(72); ++i) {
    const Engine engine =
        std::array{Engine::sweep, Engine::search, Engine::tree, Engine::automatic}.at(i / 2 % 4);
    Graph graph =
        i % 3 == 0 ? Graph::named(boards[i / 3 % 4]) : cases.graph(14 + cases.below(16), 18);
    if (engine == Engine::tree) graph = cases.partial_k_tree(graph.vertex_count(), 4, 60);
    const Problem problem = cases.ends(graph);
    const TrivialResult expected = survey_trivial_tours(graph, problem, {.count = true});
    if (expected.length < 2) continue;
    const induced::Shape shape{
        problem.asks_for_paths() ? induced::Shape::Kind::path : induced::Shape::Kind::cycle,
        enumerate::fixed_ends(problem)};
    using Found = std::optional<std::pair<std::size_t, mpz_class>>;
    const auto survey = [&](const Options& options) -> Found {
      runtime::Run run = open_run(options);
      induced::Record record(1, graph.vertex_count(),
                             [&](const auto& better) { keep(run, better); });
      catch_up(run, record);
      induced::Solver solver(run, graph, shape, engine, {0, 0});
      solver.prove(record);
      keep(run, record);
      if (run.is_stopped()) return std::nullopt;
      const auto count = solver.count(std::max<std::size_t>(2, record.best().size()), {});
      return count && record.is_proved() ? Found({record.best().size(), *count}) : std::nullopt;
    };
    const Found wanted({expected.length, *expected.count});
    ASSERT_EQ(merged_from(2 + cases.below(6), {}, survey), wanted) << describe_case(graph, problem);
    if (i % 3 != 0) continue;
    ASSERT_EQ(resumed(cases, {}, survey, [](const Found& found) { return found.has_value(); }),
              wanted);
  }
}

TEST(LongRun, ATrivialTourKeepsTheNameOfItsEngine) {
  const Graph graph = Graph::named(scaled("grid:9x9", "grid:8x8"));
  Cases cases(705);
  for (const bool is_counted : {false, true}) {
    for (const Engine engine : {Engine::sweep, Engine::automatic}) {
      const auto survey = [&](const Options& options) {
        return survey_trivial_tours(graph, {}, {.count = is_counted}, options);
      };
      if (engine == Engine::sweep) {
        EXPECT_EQ(merged_from(3, {.engine = engine}, survey).method, "sweep");
      }
      if (is_counted || engine == Engine::sweep) {
        EXPECT_EQ(resumed(cases, {.engine = engine}, survey, has_status_done).method, "sweep");
      }
    }
  }
}

TEST(LongRun, AShardGivesNoAnswerAndAMergeNeedsAllShards) {
  const Graph graph = Graph::named("knight:6x9");
  LongRun shard({.shard = Shard{0, 2}});
  const CountResult part = count_tours(graph, {}, {.engine = Engine::join, .long_run = &shard});
  EXPECT_EQ(part.status, Status::partial);
  EXPECT_FALSE(part.count);
  LongRun merge(LongRun::Settings{});
  const Options merging{.engine = Engine::join, .long_run = &merge};
  merge.merge({shard.last_part()});
  EXPECT_EQ(count_tours(graph, {}, merging).status, Status::stopped);
  EXPECT_THROW(merge.merge({shard.last_part(), shard.last_part()}), InputError);
  merge.merge({shard.last_part()});
  EXPECT_THROW((void)count_tours(graph, {.open = true}, merging), InputError);
}

}  // namespace
}  // namespace destrier::testing
