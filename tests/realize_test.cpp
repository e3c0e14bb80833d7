#include <algorithm>

#include <gmock/gmock.h>

#include "destrier/destrier.hpp"
#include "graph/permutation_group.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_graphs.hpp"

namespace destrier::testing {
namespace {

using ::testing::HasSubstr;

template <class Accepts>
std::size_t count_subgraphs(const Graph& graph, Accepts accepts) {
  std::size_t count = 0;
  for (unsigned left_out = 0; left_out < 1U << graph.vertex_count(); ++left_out) {
    std::vector<Vertex> removed = graph::identity(graph.vertex_count());
    std::erase_if(removed, [&](Vertex v) { return (left_out >> v & 1U) == 0; });
    count += accepts(graph.without(removed)) ? 1U : 0U;
  }
  return count;
}

bool are_isomorphic(const Graph& first, const Graph& second) {
  if (first.vertex_count() != second.vertex_count() || first.edge_count() != second.edge_count())
    return false;
  const std::vector<Edge> edges = first.edges();
  graph::Permutation map = graph::identity(first.vertex_count());
  do {
    if (std::ranges::all_of(
            edges, [&](Edge edge) { return second.adjacent(map[edge.first], map[edge.second]); }))
      return true;
  } while (std::next_permutation(map.begin(), map.end()));
  return false;
}

void expect_count(const Graph& graph, Figure figure, std::size_t expected, const Options& options) {
  EXPECT_EQ(realize(graph, figure, options).exists, expected > 0) << describe_case(graph);
  figure.count = true;
  EXPECT_EQ(realize(graph, figure, options).count, expected) << describe_case(graph);
}

TEST(Realize, MatchesBruteForce) {
  Cases cases(71);
  for (int i = 0; i < 250 && !HasFailure(); ++i) {
    const Graph graph = i % 3 == 0 ? cases.symmetric_graph(8) : cases.small_graph();
    const Graph pattern = cases.graph(cases.below(6), 50);
    expect_count(
        graph, {pattern},
        count_subgraphs(graph, [&](const Graph& part) { return are_isomorphic(part, pattern); }),
        cases.options());
    const Figure regular{.degree = cases.below(4), .min_vertices = cases.below(6)};
    const auto is_regular = [&](const Graph& part) {
      const Description facts = describe(part);
      return facts.components == 1 && facts.min_degree == regular.degree &&
             facts.max_degree == regular.degree && part.vertex_count() >= regular.min_vertices;
    };
    expect_count(graph, regular, count_subgraphs(graph, is_regular), cases.options());
  }
}

TEST(Realize, MeasuresTurns) {
  // No cycle of a grid crosses itself, and a rook's row doubles back.
  EXPECT_EQ(realize(Graph::named("grid:3x3"), {.winding = 1, .count = true}).count, 5);
  EXPECT_EQ(realize(Graph::named("grid:5x5"), {.winding = 0}).exists, false);
  EXPECT_EQ(realize(Graph::named("grid:5x5"), {.winding = 2}).exists, false);
  EXPECT_THROW((void)realize(Graph::named("rook:1x4:cylinder"), {.winding = 0}), InputError);
  EXPECT_EQ(realize(Graph::named("1,0+1,1:2x2"), {.winding = 1, .count = true}).count, 4);
  EXPECT_EQ(realize(Graph::named("rook:1x3"), {.winding = 1}).exists, false);
  // The eight moves round the 3x3 board are the star {8/3}.
  EXPECT_EQ(realize(Graph::named("knight:3x3"), {.winding = 3}, {.double_check = true}).exists,
            true);
  EXPECT_THROW((void)realize(Graph::named("cycle:5"), {.winding = 1}), InputError);
  EXPECT_THROW((void)realize(Graph::named("cycle:5"), {}), InputError);
}

// From Friedman's Math Magic, August 2005.
TEST(Realize, ConfirmsPublishedFigures) {
  EXPECT_EQ(answer_to("realize 1,2+2,2:4x4 --graph petersen:5,2 --count --json")["count"], "4");
  const auto kings =
      answer_to("realize king:2..7x2..7 --regular 3 --min-squares 5 --smallest --json");
  EXPECT_EQ(kings["graph"], "king:5x7");
  EXPECT_EQ(kings["squares"].size(), 16);
}

TEST(Realize, SeesWhatIsPlainlyImpossible) {
  EXPECT_EQ(realize(Graph::named("knight:9"), {.degree = 2, .min_vertices = 82}).exists, false);
  EXPECT_EQ(realize(Graph::named("knight:9"), {Graph::named("cycle:21")}).exists, false);
  EXPECT_EQ(realize(Graph::named("queen:10"), {.winding = 50}).exists, false);
}

TEST(Realize, VerifyMeasuresTurnsAndComparesCounts) {
  for (const unsigned turns : {0U, 1U, 2U, 3U}) {
    auto result = answer_to("realize knight:6x6 --count --json --winding " + std::to_string(turns));
    EXPECT_EQ(run_program("verify -", result.dump()).code, 0);
    result["problem"]["winding"] = turns + 1;
    EXPECT_EQ(run_program("verify -", result.dump()).code, 1);
    result["problem"]["winding"] = turns;
    result["count"] = "0";
    EXPECT_EQ(run_program("verify -", result.dump()).code, 1);
  }
}

TEST(Realize, GivesAResultForEachTargetThatVerifyChecks) {
  const Reply reply = run_program("realize queen:2..3 --graph - --json", "C~\nDhc\n");
  ASSERT_EQ(reply.objects().size(), 4);
  EXPECT_EQ(run_program("verify -", reply.output).code, 0);
  auto forged = reply.objects()[2];
  forged["squares"] = {"1,1", "1,2", "1,3", "3,1"};
  EXPECT_THAT(run_program("verify -", forged.dump()).output, HasSubstr("another graph"));
  EXPECT_EQ(
      run_program("realize queen:2..5 --graph - --smallest --json", "C~\nDhc\n").objects().size(),
      2);
  EXPECT_THAT(run_program("realize queen:3").errors, HasSubstr("exactly one of"));
}

}  // namespace
}  // namespace destrier::testing
