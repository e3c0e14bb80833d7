#include <algorithm>

#include <gtest/gtest.h>

#include "destrier/destrier.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/random_graphs.hpp"
#include "verify/claim.hpp"

namespace destrier::testing {
namespace {

std::vector<Edge> pairs_that_fail(const Graph& graph, Property property) {
  const auto paths = paths_by_ends(graph, {});
  const std::vector<int> colours = two_colours(graph);
  std::vector<Edge> failing;
  for (Vertex u = 0; u < graph.vertex_count(); ++u) {
    for (Vertex v = u + 1; v < graph.vertex_count(); ++v) {
      const bool is_needed = property == Property::hamilton_connected || colours[u] != colours[v];
      if (is_needed && !paths.contains({u, v})) failing.emplace_back(u, v);
    }
  }
  return failing;
}

void expect_lacing_matches_brute_force(const Graph& graph, Property property,
                                       const Options& options) {
  SCOPED_TRACE(describe_case(graph));
  const LaceResult all = decide_lacing(graph, {property, true, true}, options);
  const LaceResult one = decide_lacing(graph, {property, false, true}, options);
  EXPECT_EQ(verify::check(graph, verify::LaceClaim{true, all}).fault, std::nullopt);
  EXPECT_EQ(verify::check(graph, verify::LaceClaim{false, one}).fault, std::nullopt);
  if (graph.vertex_count() == 0 || (property == Property::laceable && two_colours(graph).empty())) {
    EXPECT_EQ(all.holds, false);
    EXPECT_EQ(one.holds, false);
    return;
  }
  const std::vector<Edge> failing = pairs_that_fail(graph, property);
  EXPECT_EQ(all.holds, failing.empty());
  EXPECT_EQ(all.failing_pairs, failing);
  EXPECT_EQ(one.holds, failing.empty());
  EXPECT_EQ(one.failing_pairs.size(), failing.empty() ? 0 : 1);
  EXPECT_TRUE(std::ranges::includes(failing, one.failing_pairs));
}

TEST(Lace, MatchesBruteForceOnSmallGraphs) {
  Cases cases(21);
  for (int i = 0; i < 800 && !HasFailure(); ++i) {
    const Graph graph = cases.small_graph();
    Options options = cases.options();
    options.engine = std::array{Engine::automatic, Engine::search, Engine::sweep,
                                Engine::sat,       Engine::tree,   Engine::cuts}
                         .at(cases.below(6));
    expect_lacing_matches_brute_force(graph, Property::laceable, options);
    expect_lacing_matches_brute_force(graph, Property::hamilton_connected, options);
  }
}

TEST(Lace, HarvestsOnSeveralThreadsGiveWholeEvidence) {
  Cases cases(23);
  for (const char* name :
       {"knight:12x13", "petersen:40,2", "petersen:37,2", "knight:4x12", "kneser:9,4"}) {
    for (const unsigned threads : {1U, 2U, 8U}) {
      const Graph graph = cases.relabelled(Graph::named(name));
      const LaceResult result = decide_lacing(graph, {{}, true, true}, {.threads = threads});
      EXPECT_EQ(verify::check(graph, verify::LaceClaim{true, result}).fault, std::nullopt) << name;
    }
  }
}

TEST(Lace, MatchesBruteForceAroundTheNarrowWidths) {
  Cases cases(22);
  for (const Vertex n : {32U, 33U, 64U, 65U, 128U, 129U}) {
    expect_lacing_matches_brute_force(cases.sparse_graph(n), Property::hamilton_connected,
                                      cases.options());
  }
}

// An even cycle has paths only between neighbours.
TEST(Lace, KnowsCyclesAroundTheWideWidths) {
  for (const Vertex n : {256U, 258U, 512U, 514U, 1024U, 1026U}) {
    const Graph cycle = Graph::named("cycle:" + std::to_string(n));
    EXPECT_EQ(decide_lacing(cycle, {.all_failures = true}).failing_pairs.size(), n * n / 4 - n);
  }
}

TEST(Lace, ChoosesThePropertyByTheGraph) {
  EXPECT_EQ(decide_lacing(Graph::named("cycle:4")).property, Property::laceable);
  EXPECT_EQ(decide_lacing(Graph::named("cycle:5")).property, Property::hamilton_connected);
}

TEST(Lace, ADisconnectedGraphFailsWithAPair) {
  const LaceResult result = decide_lacing(Graph::from_edges(2, {}));
  EXPECT_EQ(result.holds, false);
  EXPECT_EQ(result.failing_pairs, (std::vector<Edge>{{0, 1}}));
}

}  // namespace
}  // namespace destrier::testing
