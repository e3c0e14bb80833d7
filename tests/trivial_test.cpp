#include <gtest/gtest.h>

#include "destrier/destrier.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/random_graphs.hpp"
#include "verify/witness.hpp"

namespace destrier::testing {
namespace {

void expect_longest_matches_brute_force(const Graph& graph, const Problem& problem,
                                        const Options& options) {
  const TrivialResult result = longest_trivial_tour(graph, problem, options);
  EXPECT_TRUE(result.optimal);
  EXPECT_EQ(result.upper_bound, result.tour.size());
  EXPECT_EQ(result.tour.size(), longest_induced(graph, problem)) << describe_case(graph, problem);
}

TEST(Trivial, MatchesBruteForceOnRandomGraphs) {
  Cases cases(31);
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    Graph graph = cases.small_graph();
    if (i % 5 == 0) graph = cases.graph(10 + cases.below(10), 10 + cases.below(30));
    if (i % 20 == 1) graph = cases.symmetric_graph(8 + cases.below(10));
    const Problem problem = cases.ends(graph);
    expect_longest_matches_brute_force(graph, problem, cases.options());
  }
}

TEST(Trivial, MatchesBruteForceAroundEachWidth) {
  Cases cases(32);
  for (const Vertex n : sizes_around_widths()) {
    const Graph graph = cases.sparse_graph(n);
    expect_longest_matches_brute_force(graph, {.from = cases.below(n)}, cases.options());
    if (n < 200) expect_longest_matches_brute_force(graph, {}, cases.options());
  }
}

TEST(Trivial, IgnoresThreadsAndNumbering) {
  Cases cases(33);
  for (const unsigned threads : {1U, 2U, 16U}) {
    const Graph graph = cases.relabelled(Graph::named("knight:7x8"));
    EXPECT_EQ(longest_trivial_tour(graph, {}, {.threads = threads}).tour.size(), 26);
  }
}

TEST(Trivial, AStoppedRunKeepsItsBestButClaimsNoOptimum) {
  const Graph board = Graph::named("knight:14x14");
  std::stop_source stop;
  const TrivialResult result = longest_trivial_tour(
      board, {},
      {.stop = stop.get_token(), .on_progress = [&](const Progress&) { stop.request_stop(); }});
  EXPECT_EQ(result.status, Status::stopped);
  EXPECT_FALSE(result.optimal);
  EXPECT_EQ(verify::check_trivial(board, {}, result.tour), std::nullopt);
  EXPECT_GT(result.upper_bound, result.tour.size());
}

}  // namespace
}  // namespace destrier::testing
