#include <gmock/gmock.h>

#include "bench/graphs.hpp"
#include "destrier/destrier.hpp"
#include "enumerate/count/tree/tours.hpp"
#include "graph/orders/beam_order.hpp"
#include "graph/orders/tree_order.hpp"
#include "graph/permutation_group.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/long_runs.hpp"

namespace destrier::testing {
namespace {

Options by_tree(Cases& cases) {
  return {.threads = 1 + cases.below(3), .engine = Engine::tree, .seed = cases.below(100)};
}

Graph some_k_tree(Cases& cases, Vertex vertex_count) {
  return cases.partial_k_tree(vertex_count, 3 + cases.below(3), 75 + cases.below(26));
}

TEST(Tree, CountsAndDecidesAsBruteForceDoes) {
  Cases cases(1701);
  for (unsigned i = 0; i < rounds(1200); ++i) {
    const Graph graph = i % 2 == 0 ? cases.small_graph() : some_k_tree(cases, 6 + cases.below(5));
    const Problem problem = cases.problem(graph);
    const std::size_t expected = all_tours(graph, problem).size();
    ASSERT_EQ(count_tours(graph, problem, by_tree(cases)).count, expected)
        << describe_case(graph, problem);
    ASSERT_EQ(find_tour(graph, problem, by_tree(cases)).tour.has_value(), expected > 0)
        << describe_case(graph, problem);
  }
}

// These have enough ends for the rank-based reduction, hashed codes and joins in parts.
TEST(Tree, AgreesWithTheSweepOnWiderGraphs) {
  Cases cases(1702);
  for (unsigned i = 0; i < rounds(60); ++i) {
    Graph graph =
        cases.partial_k_tree(20 + cases.below(60), 4 + cases.below(3), 65 + cases.below(30));
    if (i % 4 == 0) graph = cases.graph(scaled(12U, 10U) + cases.below(3), 70);
    const Problem problem = cases.problem(graph);
    const auto expected =
        count_tours(graph, problem, {.engine = i % 4 == 0 ? Engine::search : Engine::join}).count;
    ASSERT_EQ(count_tours(graph, problem, by_tree(cases)).count, expected)
        << describe_case(graph, problem);
    ASSERT_EQ(find_tour(graph, problem, by_tree(cases)).tour.has_value(), expected > 0)
        << describe_case(graph, problem);
  }
  const Graph board = Graph::named(scaled("grid:12x12", "grid:8x8"));
  EXPECT_EQ(count_tours(cases.relabelled(board), {}, by_tree(cases)).count,
            count_tours(board).count);
}

TEST(Tree, CountsForEveryPairAsTheSearchDoes) {
  Cases cases(1703);
  for (unsigned i = 0; i < rounds(200); ++i) {
    const Graph graph = i % 2 == 0 ? cases.small_graph() : some_k_tree(cases, 8 + cases.below(10));
    Problem problem = cases.problem(graph);
    if (problem.from) problem.to.reset();
    const auto pairs = [&](const Options& options) { return count_pairs(graph, problem, options); };
    const std::string expected = runtime::encoded(pairs(cases.options()).pairs);
    ASSERT_EQ(runtime::encoded(pairs(by_tree(cases)).pairs), expected)
        << describe_case(graph, problem);
    if (i % 10 != 1) continue;
    ASSERT_EQ(runtime::encoded(merged_from(3, by_tree(cases), pairs).pairs), expected);
    ASSERT_EQ(runtime::encoded(resumed(cases, by_tree(cases), pairs, has_status_done).pairs),
              expected);
  }
}

TEST(Tree, GivesEachTourOneNumber) {
  Cases cases(1704);
  for (unsigned i = 0; i < rounds(300); ++i) {
    const Graph graph = i % 2 == 0 ? cases.small_graph() : some_k_tree(cases, 6 + cases.below(3));
    const Problem problem = cases.problem(graph);
    const enumerate::Instance instance(graph, problem);
    if (instance.obstacle() || graph.vertex_count() < 2) continue;
    const std::set<Tour> expected = all_tours(graph, problem);
    const Options options = by_tree(cases);
    runtime::Run run(options);
    enumerate::tree::TourTree tree(run, instance, {.tables = enumerate::tree::Tables::kept});
    (void)tree.forecast({});
    std::set<Tour> drawn;
    mpz_class next = 0;
    const auto total = tree.sample(
        expected.size(), [&](const mpz_class&) -> mpz_class { return next++; },
        [&](const Tour& tour) { return drawn.insert(standard_form(tour, !instance.open)).second; });
    ASSERT_EQ(total, expected.size());
    ASSERT_EQ(drawn, expected) << describe_case(graph, problem);
  }
}

TEST(Tree, TheSeedAloneDecidesWhatIsDrawn) {
  const Graph graph = Cases(1705).relabelled(Graph::named("gasket:6"));
  const auto draws = [&](const Options& options) {
    std::vector<Tour> tours;
    const auto keep = [&](const Tour& tour) { return !tours.emplace_back(tour).empty(); };
    EXPECT_EQ(draw_tours(graph, {}, 20, keep, options).method, "tree");
    return tours;
  };
  EXPECT_EQ(draws({.threads = 1}), draws({.threads = 3, .memory_limit = 30U << 20U}));
  EXPECT_NE(draws({}), draws({.seed = 1}));
}

TEST(Tree, SlicesAddUpInShardsAndResumed) {
  Cases cases(1706);
  for (unsigned i = 0; i < rounds(60); ++i) {
    const Graph graph = some_k_tree(cases, 8 + cases.below(30));
    const Problem problem = cases.ends(graph);
    const enumerate::Instance instance(graph, problem);
    if (instance.obstacle()) continue;
    const std::uint64_t slices = 1 + cases.below(9);
    const auto count = [&](const Options& options) -> std::optional<mpz_class> {
      runtime::Run run = open_run(options);
      try {
        enumerate::tree::TourTree tree(run, instance, {.least_slices = slices});
        (void)tree.forecast({});
        const auto counts = tree.count();
        return counts ? std::optional(counts->front()) : std::nullopt;
      } catch (const runtime::Stopped&) {
        return std::nullopt;
      }
    };
    const auto expected = count({});
    ASSERT_EQ(merged_from(2 + cases.below(6), {}, count), expected)
        << describe_case(graph, problem);
    if (i % 3 != 0) continue;
    ASSERT_EQ(resumed(cases, {}, count, [](const auto& found) { return found.has_value(); }),
              expected);
  }
}

// Bradley's formula, OEIS A246959: 8 * 12^((3^(n-2) - 3) / 2) cycles.
TEST(Tree, CountsAGasketHoweverNumbered) {
  mpz_class expected;
  mpz_ui_pow_ui(expected.get_mpz_t(), 12, (243 - 3) / 2);
  const CountResult result =
      count_tours(Cases(1707).relabelled(Graph::named("gasket:7")), {}, {.double_check = true});
  EXPECT_EQ(result.count, 8 * expected);
  EXPECT_EQ(result.method, "tree");
  EXPECT_EQ(estimate_tours(Graph::named("gasket:7")).engine, Engine::tree);
}

TEST(Tree, GivesTheSweepAnOrderOfAllVertices) {
  Cases cases(1710);
  const auto go_on = [](std::size_t) { return true; };
  for (unsigned i = 0; i < rounds(100); ++i) {
    const Graph graph = cases.partial_k_tree(10 + cases.below(30), 3, 30 + cases.below(70));
    const auto all = ::testing::UnorderedElementsAreArray(graph::identity(graph.vertex_count()));
    ASSERT_THAT(graph::tree_order(graph, i, go_on).value(), all);
    ASSERT_THAT(graph::beam_order(graph::NeighbourLists(graph), 4, 60, i, go_on).value().vertices,
                all);
  }
  const Graph graph = cases.relabelled(Graph::named("gasket:6"));
  EXPECT_EQ(count_tours(graph, {}, {.engine = Engine::join}).count, count_tours(graph).count);
}

TEST(Tree, FindsTrivialToursAndPlacementsAsTheSearchDoes) {
  Cases cases(1708);
  for (unsigned i = 0; i < rounds(40); ++i) {
    const Graph graph = cases.partial_k_tree(20 + cases.below(20), 3 + cases.below(3), 50);
    const Problem problem = cases.ends(graph);
    SCOPED_TRACE(describe_case(graph, problem));
    const auto trivial = [&](const Options& options) {
      const TrivialResult result = survey_trivial_tours(graph, problem, {.count = true}, options);
      return std::pair(result.length, result.count);
    };
    ASSERT_EQ(trivial(by_tree(cases)), trivial(cases.options()));
    const PlaceRequest request{.pieces = cases.below(14)};
    ASSERT_EQ(place(graph, request, by_tree(cases)).count,
              place(graph, request, cases.options()).count);
  }
}

TEST(Tree, IsChosenForTrivialToursAndPlacementsOnAGraphThatBranches) {
  const Graph graph = Cases(1709).relabelled(Graph::named(scaled("gasket:7", "gasket:6")));
  const TrivialResult trivial =
      survey_trivial_tours(graph, {}, {.count = true}, {.double_check = true});
  EXPECT_EQ(trivial.method, "tree");
  EXPECT_TRUE(trivial.optimal && trivial.count);
  // Each smallest triangle holds at most one piece, and all but a corner's are in two.
  const PlaceResult most = place(graph, {.count = true});
  EXPECT_EQ(most.upper_bound, (graph.edge_count() / 3 + 3) / 2);
  EXPECT_TRUE(most.optimal && most.count);
}

TEST(Tree, RefusesWhatIsTooWideOrTooLarge) {
  const Options options{.memory_limit = 1U << 20U, .engine = Engine::tree};
  EXPECT_THAT(count_tours(Graph::named("complete:80"), {}, options).message,
              ::testing::HasSubstr("no tree decomposition"));
  const Graph board = Graph::named("queen:4x5");
  const CountResult count = count_tours(board, {}, options);
  EXPECT_EQ(count.stop_reason, StopReason::too_large);
  EXPECT_THAT(count.message, ::testing::HasSubstr("memory limit"));
  EXPECT_EQ(longest_trivial_tour(Graph::named("knight:9x9"), {}, options).stop_reason,
            StopReason::too_large);
  EXPECT_EQ(place(Graph::named("complete:80"), {.count = true}, options).stop_reason,
            StopReason::too_large);
}

}  // namespace
}  // namespace destrier::testing
