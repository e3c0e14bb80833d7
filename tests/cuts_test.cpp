#include <gtest/gtest.h>

#include "bench/graphs.hpp"
#include "destrier/destrier.hpp"
#include "enumerate/count/cuts/engine.hpp"
#include "graph/cuts/pieces.hpp"
#include "runtime/team.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/long_runs.hpp"

namespace destrier::testing {
namespace {

namespace cuts = enumerate::cuts;
using bench::of_cliques;

std::optional<mpz_class> count_by_cuts(const Graph& graph, const Problem& problem,
                                       const Options& options, const cuts::Tuning& tuning) try {
  const enumerate::Instance instance(graph, problem);
  if (instance.obstacle() || graph.vertex_count() < 2) return count_tours(graph, problem).count;
  runtime::Run run = open_run(options);
  const auto counter = cuts::tour_counter(run, instance, tuning);
  EXPECT_EQ(counter->forecast({}).refusal, "");
  const auto counts = counter->count();
  return counts ? std::optional(counts->front()) : std::nullopt;
} catch (const runtime::Stopped&) {
  return std::nullopt;
}

cuts::Tuning some_cuts_tuning(Cases& cases) {
  return {cases.below(2) == 0 ? 0U : 10U, cases.below(2) == 0, cases.below(4) == 0};
}

std::vector<graph::Piece> pieces_of(const Graph& graph) {
  std::vector<graph::Link> links;
  for (const auto& [u, v] : graph.edges()) links.push_back({u, v});
  graph::Cutter cutter(graph.vertex_count(), links);
  while (!cutter.is_done()) (void)cutter.take_step();
  return std::move(cutter).pieces();
}

TEST(Cuts, LeaveNoPieceWithACutOfTwoVerticesOrOfThreeEdges) {
  Cases cases(1721);
  std::size_t seen = 0;
  for (unsigned i = 0; i < rounds(100); ++i) {
    const Graph whole = cases.spliced_graph(2 + cases.below(6), 10);
    for (const graph::Piece& piece : pieces_of(whole)) {
      ++seen;
      const Graph graph = piece.graph();
      ASSERT_EQ(pieces_of(graph).size(), 1) << describe_case(whole);
      for (Vertex v = 0; v < graph.vertex_count() && graph.vertex_count() > 3; ++v) {
        for (Vertex u = 0; u < v; ++u)
          ASSERT_TRUE(describe(graph.without({u, v})).components == 1) << describe_case(whole);
      }
    }
  }
  EXPECT_GT(seen, rounds(100));
  EXPECT_EQ(pieces_of(of_cliques(Graph::named("petersen:7,2"), 5)).size(), 15);
}

TEST(Cuts, CountAndDecideAsBruteForceDoes) {
  Cases cases(1722);
  for (unsigned i = 0; i < rounds(800); ++i) {
    const Graph graph =
        i % 2 == 0 ? cases.small_graph() : cases.spliced_graph(2 + cases.below(2), 4);
    const Problem problem = cases.problem(graph);
    const std::size_t expected = all_tours(graph, problem).size();
    ASSERT_EQ(count_by_cuts(graph, problem, cases.options(), some_cuts_tuning(cases)), expected)
        << describe_case(graph, problem);
    ASSERT_EQ(find_tour(graph, problem, {.threads = 1 + cases.below(3), .engine = Engine::cuts})
                  .tour.has_value(),
              expected > 0)
        << describe_case(graph, problem);
  }
}

TEST(Cuts, AgreeWithTheTreeEngineOnManyPieces) {
  Cases cases(1723);
  for (unsigned i = 0; i < rounds(300); ++i) {
    const Graph graph = cases.spliced_graph(3 + cases.below(8), 6);
    Problem problem = cases.problem(graph);
    if (i % 4 != 0) problem = {.required = problem.required};
    const auto expected = count_tours(graph, problem, {.engine = Engine::tree}).count;
    cuts::Tuning tuning = some_cuts_tuning(cases);
    tuning.prefers_tight_set = false;
    const auto count = [&](const Options& options) {
      return count_by_cuts(graph, problem, options, tuning);
    };
    ASSERT_EQ(count({}), expected) << describe_case(graph, problem);
    ASSERT_EQ(find_tour(graph, problem, {.threads = 1 + cases.below(3), .engine = Engine::cuts})
                  .tour.has_value(),
              expected > 0)
        << describe_case(graph, problem);
    if (i % 10 != 1) continue;
    ASSERT_EQ(merged_from(2 + cases.below(4), {}, count), expected)
        << describe_case(graph, problem);
    ASSERT_EQ(resumed(cases, {}, count, [](const auto& found) { return found.has_value(); }),
              expected);
  }
}

TEST(Cuts, SettleDenseSides) {
  Cases cases(1724);
  const TourResult none = find_tour(cases.relabelled(of_cliques(Graph::named("petersen:5,2"), 15)));
  EXPECT_EQ(none.method, "cuts");
  EXPECT_TRUE(none.obstacle);
  // The cube has 6 cycles, and each goes through a clique in any order.
  mpz_class expected = 6;
  for (int clique = 0; clique < 8; ++clique) expected *= mpz_class::factorial(38);
  const Graph cube = cases.relabelled(of_cliques(Graph::named("hypercube:3"), 40));
  const CountResult result = count_tours(cube);
  EXPECT_EQ(result.method, "cuts");
  EXPECT_EQ(result.count, expected);
  const auto count = [&](const Options& options) { return count_tours(cube, {}, options); };
  EXPECT_EQ(merged_from(3, {}, count).count, expected);
}

// OEIS A143247 has 20 and 204620 directed cycles.
TEST(Cuts, CountMycielskisGraphsByTheirTightSets) {
  Cases cases(1725);
  Graph graph = Graph::named("cycle:5");
  for (const unsigned expected : {10U, 102'310U}) {
    const Vertex n = graph.vertex_count();
    std::vector<Edge> edges = graph.edges();
    for (const auto& [u, v] : graph.edges()) edges.insert(edges.end(), {{u, n + v}, {v, n + u}});
    for (Vertex v = 0; v < n; ++v) edges.emplace_back(n + v, 2 * n);
    graph = cases.relabelled(Graph::from_edges(2 * n + 1, edges));
    const auto count = [&](const Options& options) {
      return count_by_cuts(graph, {}, options, {.prefers_tight_set = true});
    };
    EXPECT_EQ(count({}), expected);
    EXPECT_EQ(merged_from(4, {}, count), expected);
    EXPECT_EQ(resumed(cases, {}, count, [](const auto& found) { return found.has_value(); }),
              expected);
  }
}

}  // namespace
}  // namespace destrier::testing
