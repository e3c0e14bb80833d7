#include <gmock/gmock.h>

#include "destrier/destrier.hpp"
#include "enumerate/count/dense/engine.hpp"
#include "runtime/job_sequence.hpp"
#include "runtime/team.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/long_runs.hpp"

namespace destrier::testing {
namespace {

namespace dense = enumerate::dense;
using DenseMethod = dense::Tuning::Method;

dense::Tuning some_dense_tuning(Cases& cases) {
  return {
      cases.below(2) == 0 ? DenseMethod::held_karp : DenseMethod::inclusion_exclusion,
      cases.below(2) == 0 ? 0.0 : 99.0, cases.below(2) == 0 ? 1e-7 : 1e-4,
      cases.below(2) == 0 ? kernels::InstructionSet::portable : kernels::best_instruction_set()};
}

std::optional<mpz_class> dense_count(const Graph& graph, const Problem& problem,
                                     const Options& options, const dense::Tuning& tuning) try {
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle() || graph.vertex_count() < 2) return count_tours(graph, problem).count;
  runtime::Run run = open_run(options);
  const auto counts = dense::tour_counter(run, instance, tuning)->count();
  return counts ? std::optional(counts->front()) : std::nullopt;
} catch (const runtime::Stopped&) {
  return std::nullopt;
}

/// Each vertex becomes up to three twins, in a clique or not.
Graph with_twins(Cases& cases, const Graph& graph) {
  std::vector<Vertex> originals;
  std::vector<bool> is_clique;
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    originals.insert(originals.end(), 1 + cases.below(3), v);
    is_clique.push_back(cases.below(2) == 0);
  }
  std::vector<Edge> edges;
  for (Vertex v = 0; v < originals.size(); ++v) {
    for (Vertex u = 0; u < v; ++u) {
      if (originals[u] == originals[v] ? is_clique[originals[v]]
                                       : graph.adjacent(originals[u], originals[v]))
        edges.emplace_back(u, v);
    }
  }
  return cases.relabelled(Graph::from_edges(originals.size(), edges));
}

TEST(Dense, BothMethodsMatchBruteForce) {
  Cases cases(1711);
  for (unsigned i = 0; i < rounds(1000); ++i) {
    const Graph graph = cases.small_graph();
    const Problem problem = cases.problem(graph);
    ASSERT_EQ(dense_count(graph, problem, cases.options(), some_dense_tuning(cases)),
              all_tours(graph, problem).size())
        << describe_case(graph, problem);
  }
}

// Past eleven vertices there are blocks, and past sixteen threads share them.
TEST(Dense, BothMethodsMatchTheSubsetRecurrenceWithTwinsAndSymmetries) {
  Cases cases(1712);
  for (unsigned i = 0; i < rounds(60); ++i) {
    const Vertex n = 11 + cases.below(scaled(8U, 7U));
    Graph graph = i % 3 == 0 ? cases.graph(n, 40 + cases.below(60)) : cases.symmetric_graph(n);
    if (i % 3 == 1)
      graph = with_twins(cases, i % 2 == 0 ? cases.graph(6, 70) : Graph::named("cycle:6"));
    const auto paths = paths_by_subsets(graph, 0);
    std::uint64_t directed = 0;
    for (const Vertex last : graph.neighbours(0)) directed += paths[last];
    ASSERT_EQ(dense_count(graph, {}, cases.options(), some_dense_tuning(cases)), directed / 2)
        << describe_case(graph);
    for (const PairCount& pair : count_pairs(graph, {.from = 0}, {.engine = Engine::dense}).pairs)
      ASSERT_EQ(pair.count, paths[pair.to]) << describe_case(graph);
  }
}

TEST(Dense, CountsForEveryPairAsTheSearchDoes) {
  Cases cases(1713);
  const Options by_dense{.engine = Engine::dense};
  for (unsigned i = 0; i < rounds(200); ++i) {
    const Graph graph = i % 20 == 0 ? cases.graph(12, 60) : cases.small_graph();
    Problem problem = cases.problem(graph);
    if (problem.from) problem.to.reset();
    const auto pairs = [&](const Options& options) { return count_pairs(graph, problem, options); };
    const std::string expected = runtime::encoded(pairs(cases.options()).pairs);
    ASSERT_EQ(runtime::encoded(pairs(by_dense).pairs), expected) << describe_case(graph, problem);
    if (i % 20 != 0) continue;
    ASSERT_EQ(runtime::encoded(merged_from(3, by_dense, pairs).pairs), expected);
    ASSERT_EQ(runtime::encoded(resumed(cases, by_dense, pairs, has_status_done).pairs), expected);
  }
}

TEST(Dense, IsNotForecastByPairsThatForcedEdgesSettle) {
  // The corner is left with one neighbour.
  const Graph board = Graph::named("king:4x12").without({1, 13});
  const PairsResult result = count_pairs(board);
  EXPECT_NE(result.method, "dense");
  EXPECT_EQ(result.count, count_tours(board, {.open = true}).count);
}

TEST(Dense, CountsPastAWord) {
  const Options options{.engine = Engine::dense};
  const auto factorial = [](unsigned n) -> mpz_class { return mpz_class::factorial(n); };
  EXPECT_EQ(count_tours(Graph::named("complete:300"), {}, options).count, factorial(299) / 2);
  EXPECT_EQ(count_tours(Graph::named("multipartite:40,40"), {}, options).count,
            factorial(40) * factorial(39) / 2);
  for (const PairCount& pair : count_pairs(Graph::named("complete:50"), options).pairs)
    ASSERT_EQ(pair.count, factorial(48));

  const Vertex n = scaled(23U, 20U);
  const Graph graph = Graph::named("complete:" + std::to_string(n));
  EXPECT_EQ(dense_count(graph, {}, {}, {DenseMethod::held_karp}), factorial(n - 1) / 2);
  const enumerate::Instance instance(graph, {.open = true});
  const enumerate::PairOrbits orbits{{{0, 1}}};
  runtime::Run run(options);
  const auto counter = dense::pair_counter(run, instance, orbits, {DenseMethod::held_karp});
  (void)counter->forecast({});
  EXPECT_EQ(counter->count(), enumerate::Counts{factorial(n - 2)});
}

TEST(Dense, GoesOnByInclusionExclusionPastTheMemoryLimit) {
  const Graph graph = Cases(1714).graph(24, 50);
  const Estimate estimate = estimate_tours(graph, {}, {.memory_limit = 1U << 20U});
  EXPECT_EQ(estimate.engine, Engine::dense);
  EXPECT_LT(estimate.bytes, 1U << 20U);
  EXPECT_EQ(estimate.refusal, "");
  EXPECT_THAT(count_tours(Graph::named("queen:9x9"), {}, {.engine = Engine::dense}).message,
              ::testing::HasSubstr("at most 39 vertices"));
}

TEST(Dense, CountsTheSameInShardsAndResumed) {
  Cases cases(1715);
  for (unsigned i = 0; i < rounds(24); ++i) {
    const Graph graph = i % 2 == 0 ? cases.symmetric_graph(13) : cases.graph(13, 70);
    const Problem problem = cases.ends(graph);
    dense::Tuning tuning = some_dense_tuning(cases);
    tuning.unit_seconds = 2e-5;
    const auto count = [&](const Options& options) {
      return dense_count(graph, problem, options, tuning);
    };
    const auto expected = count_tours(graph, problem, cases.options()).count;
    ASSERT_EQ(merged_from(2 + cases.below(6), {}, count), expected)
        << describe_case(graph, problem);
    ASSERT_EQ(resumed(cases, {}, count, [](const auto& found) { return found.has_value(); }),
              expected);
  }
}

TEST(Dense, AnUnfinishedTableDoesNotBindASittingWithLessMemory) {
  const Graph graph = Cases(1716).graph(26, 50);
  const ScratchFolder folder;
  for (const std::size_t bytes : {std::size_t{1} << 30U, std::size_t{20} << 20U}) {
    LongRun run({.checkpoint = folder.path()});
    runtime::JobSequence::of(run).stop_after(300);
    const CountResult result = count_tours(
        graph, {},
        {.threads = 1, .memory_limit = bytes, .engine = Engine::dense, .long_run = &run});
    EXPECT_EQ(result.status, Status::stopped);
    EXPECT_NE(result.stop_reason, StopReason::too_large) << result.message;
  }
}

// OEIS A269561.
TEST(Dense, IsChosenForTheRooksBoard) {
  const CountResult result = count_tours(Graph::named("rook:5x5"));
  EXPECT_EQ(result.method, "dense");
  EXPECT_EQ(result.count, mpz_class("335750676480"));
}

}  // namespace
}  // namespace destrier::testing
