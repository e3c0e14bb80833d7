#include <gtest/gtest.h>

#include "destrier/destrier.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/random_graphs.hpp"

namespace destrier::testing {
namespace {

void expect_tours_match_brute_force(const Graph& graph, const Problem& problem,
                                    const Options& options) {
  SCOPED_TRACE(describe_case(graph, problem));
  const std::set<Tour> expected = all_tours(graph, problem);
  std::set<Tour> listed;
  const auto keep = [&](const Tour& tour) {
    EXPECT_EQ(tour.front(), problem.from.value_or(tour.front()));
    EXPECT_EQ(tour.back(), problem.to.value_or(tour.back()));
    listed.insert(standard_form(tour, !problem.asks_for_paths()));
    return true;
  };
  const ListResult list = for_each_tour(graph, problem, keep, options);
  EXPECT_TRUE(list.complete);
  EXPECT_EQ(list.visited, expected.size());
  EXPECT_EQ(listed, expected);

  const TourResult one = find_tour(graph, problem, options);
  EXPECT_EQ(one.obstacle.has_value(), expected.empty());
  EXPECT_EQ(one.tour.has_value(), !expected.empty());
  EXPECT_TRUE(!one.tour || expected.contains(standard_form(*one.tour, !problem.asks_for_paths())));
}

TEST(Tours, MatchBruteForceOnSmallGraphs) {
  Cases cases(11);
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    const Graph graph = cases.small_graph();
    const Problem problem = cases.problem(graph);
    expect_tours_match_brute_force(graph, problem, cases.options());
  }
}

TEST(Tours, MatchBruteForceAroundEachWidth) {
  Cases cases(12);
  for (const Vertex n : sizes_around_widths()) {
    const Graph graph = cases.sparse_graph(n);
    expect_tours_match_brute_force(graph, {}, cases.options());
    expect_tours_match_brute_force(graph, {.from = cases.below(n)}, cases.options());
  }
}

TEST(Tours, EachIsListedOnceWhenThreadsShareTheTree) {
  for (const unsigned threads : {1U, 2U, 16U}) {
    std::set<Tour> tours;
    const auto keep = [&](const Tour& tour) {
      return tours.insert(standard_form(tour, true)).second;
    };
    EXPECT_TRUE(for_each_tour(Graph::named("knight:6x6"), {}, keep, {.threads = threads}).complete);
    EXPECT_EQ(tours.size(), 9862);
  }
}

TEST(Tours, ListingEndsWhenTheVisitorSaysSo) {
  int visits = 0;
  const ListResult result = for_each_tour(
      Graph::named("knight:8x8"), {}, [&](const Tour&) { return ++visits < 5000; }, {.threads = 4});
  EXPECT_EQ(visits, 5000);
  EXPECT_EQ(result.visited, 5000);
  EXPECT_EQ(result.status, Status::done);
  EXPECT_FALSE(result.complete);
}

TEST(Tours, AreFoundOnLargeBoards) {
  for (const char* name : {"knight:30x30", "zebra:10x10", "queen:16x16", "grid:12x20:torus"}) {
    EXPECT_TRUE(find_tour(Graph::named(name)).tour) << name;
  }
}

TEST(Tours, ANoSaysWhy) {
  using Kind = Obstacle::Kind;
  const auto kind = [](const char* name) {
    return find_tour(Graph::named(name)).obstacle.value().kind;
  };
  EXPECT_EQ(kind("complete:2"), Kind::too_few_vertices);
  EXPECT_EQ(kind("bishop:4x4"), Kind::disconnected);
  EXPECT_EQ(kind("grid:1x4"), Kind::low_degree);
  EXPECT_EQ(kind("knight:101x101"), Kind::colour_imbalance);
  EXPECT_EQ(kind("petersen:47,2"), Kind::exhaustion);
}

}  // namespace
}  // namespace destrier::testing
