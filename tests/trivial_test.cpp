#include <gtest/gtest.h>

#include "destrier/destrier.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_graphs.hpp"
#include "tests/support/trivial_tours.hpp"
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

TEST(Trivial, AllEnginesCountAndListAsBruteForceDoes) {
  Cases cases(34);
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const Graph graph = i % 2 == 0 ? shaped_board(cases, 2 + cases.below(3), 3)
                                   : cases.graph(cases.below(13), 15 + cases.below(40));
    const Problem problem = cases.ends(graph);
    const bool disjoint = !problem.asks_for_paths() && cases.below(2) == 0;
    const Sets expected = longest_sets(graph, problem, disjoint);
    SCOPED_TRACE(describe_case(graph, problem));
    for (const Engine engine :
         {Engine::sweep, Engine::tree, disjoint ? Engine::automatic : Engine::search}) {
      const Options options{.threads = 1 + cases.below(3), .engine = engine};
      const TrivialResult result = survey_trivial_tours(graph, problem, {disjoint, true}, options);
      EXPECT_EQ(result.length, expected.empty() ? 0 : expected.begin()->size());
      EXPECT_EQ(result.count, expected.size());
      EXPECT_EQ(listed_sets(graph, problem, {disjoint}, options), expected);
    }
  }
}

TEST(Trivial, EnginesAgreeOnLargerBoardsHoweverNumbered) {
  Cases cases(35);
  for (int i = 0; i < 80 && !HasFailure(); ++i) {
    const Graph board = shaped_board(cases, 4 + cases.below(2), 5 + cases.below(2));
    const Graph graph = i % 3 == 0 ? cases.relabelled(board) : board;
    const Problem problem = cases.ends(graph);
    SCOPED_TRACE(describe_case(graph, problem));
    const Sets expected = listed_sets(graph, problem, {}, {.engine = Engine::search});
    EXPECT_EQ(listed_sets(graph, problem, {}, {.engine = Engine::sweep}), expected);
    EXPECT_EQ(
        survey_trivial_tours(graph, problem, {.count = true}, {.engine = Engine::sweep}).count,
        expected.size());
  }
}

// The wider windows, and a window that is narrower than the graph.
TEST(Trivial, TheSweepMatchesBruteForceInEachWindow) {
  Cases cases(36);
  for (const Vertex n : {64U, 65U, 128U, 129U, 200U}) {
    const Graph graph = cases.sparse_graph(n);
    expect_longest_matches_brute_force(graph, cases.ends(graph), {.engine = Engine::sweep});
  }
  // A hub is far from its neighbours in any order. A wheel's longest cycle is its rim.
  for (const Vertex rim : {100U, 200U}) {
    std::vector<Edge> edges = Graph::named("cycle:" + std::to_string(rim)).edges();
    for (Vertex v = 0; v < rim; ++v) edges.emplace_back(v, rim);
    const Graph wheel = Graph::from_edges(rim + 1, edges);
    EXPECT_EQ(longest_trivial_tour(wheel, {}, {.engine = Engine::sweep}).length, rim);
    EXPECT_EQ(
        survey_trivial_tours(wheel, {.open = true}, {.count = true}, {.engine = Engine::sweep})
            .count,
        rim);
  }
}

// Each of the separate 4-cliques holds any one of its four triangles.
TEST(Trivial, CountsPastAWord) {
  constexpr Vertex cliques = 40;
  std::vector<Edge> edges;
  for (Vertex v = 0; v < 4 * cliques; ++v) {
    for (Vertex u = v - v % 4; u < v; ++u) edges.emplace_back(u, v);
  }
  const TrivialResult result =
      survey_trivial_tours(Graph::from_edges(std::size_t{4} * cliques, edges), {}, {true, true});
  EXPECT_EQ(result.length, std::size_t{3} * cliques);
  EXPECT_EQ(result.count, mpz_class(1) << std::size_t{2} * cliques);
}

TEST(Trivial, CountsClasses) {
  const TrivialRequest classes{.count = true, .up_to_symmetry = Group::automatic};
  EXPECT_EQ(survey_trivial_tours(Graph::named("complete:5"), {}, classes).count, 1);
  // Each triangle lies in one of two blocks, with its right angle in a corner or in the middle.
  EXPECT_EQ(survey_trivial_tours(Graph::named("king:2x3"), {}, {.count = true}).count, 8);
  EXPECT_EQ(
      survey_trivial_tours(Graph::named("king:2x3"), {}, classes, {.double_check = true}).count, 2);
}

// From Friedman's Math Magic, August 2005, and OEIS A357358, A357500 and A357501.
TEST(Trivial, ConfirmsPublishedLengths) {
  EXPECT_EQ(longest_trivial_tour(Graph::named("knight:10x10")).length, 48);
  EXPECT_EQ(longest_trivial_tour(Graph::named("knight:8x8"), {.open = true}).length, 34);
  EXPECT_EQ(longest_trivial_tour(Graph::named("king:10x10")).length, 47);
  EXPECT_EQ(longest_trivial_tour(Graph::named("queen:8x8")).length, 13);
  EXPECT_EQ(longest_trivial_tour(Graph::named("hypercube:6"), {.open = true}).length, 27);
  EXPECT_EQ(longest_trivial_tour(Graph::named("grid:10x10:torus")).length, 58);
  EXPECT_EQ(survey_trivial_tours(Graph::named("knight:7x7"), {}, {.disjoint = true}).length, 24);
}

TEST(Trivial, ItsListsAndUnionsPassVerify) {
  for (const char* options :
       {"--all", "--disjoint --all --limit 3", "--disjoint", "--open --count --up-to-symmetry"}) {
    const Reply reply = run_program(std::string("trivial knight:4x2..6 --json ") + options);
    EXPECT_EQ(reply.code, 0);
    EXPECT_EQ(run_program("verify -", reply.output).code, 0) << options;
  }
}

// The starts of a symmetric graph are compared under its group, and its states are mirrored.
TEST(Trivial, SymmetryLosesNoTour) {
  Cases cases(37);
  const std::array names{"hypercube:4",       "petersen:8,3", "petersen:7,2",     "grid:4x4:torus",
                         "grid:5x3:cylinder", "rook:4x4",     "knight:4x4:torus", "king:4x4:torus"};
  for (unsigned i = 0; i < rounds(120) && !HasFailure(); ++i) {
    Graph graph =
        i % 2 == 0 ? cases.symmetric_graph(8 + cases.below(9)) : Graph::named(names.at(i / 2 % 8));
    if (i % 3 == 0) graph = cases.relabelled(graph);
    const Problem problem = cases.ends(graph);
    SCOPED_TRACE(describe_case(graph, problem));
    const Sets expected = longest_sets(graph, problem, false);
    for (const Engine engine : {Engine::sweep, Engine::search}) {
      const Options options{.threads = 1 + cases.below(3), .engine = engine};
      const TrivialResult result = survey_trivial_tours(graph, problem, {.count = true}, options);
      EXPECT_EQ(result.length, expected.empty() ? 0 : expected.begin()->size());
      EXPECT_EQ(result.count, expected.size());
      EXPECT_EQ(listed_sets(graph, problem, {}, options), expected);
    }
  }
}

// Here the window is narrower than the board, and tails have bounds of their own.
TEST(Trivial, TheSweepAndTheTreeAgreeOnLongBoards) {
  Cases cases(38);
  for (unsigned i = 0; i < rounds(24) && !HasFailure(); ++i) {
    const std::array pieces{"grid:4x", "grid:5x", "knight:3x", "king:4x"};
    const Graph graph = Graph::named(pieces.at(i % 4) + std::to_string(17 + cases.below(12)) +
                                     (i % 8 == 0 ? ":cylinder" : ""));
    const Problem problem = cases.ends(graph);
    const TrivialRequest request{!problem.asks_for_paths() && i % 3 == 0, true};
    SCOPED_TRACE(describe_case(graph, problem));
    const TrivialResult expected =
        survey_trivial_tours(graph, problem, request, {.engine = Engine::tree});
    const TrivialResult result =
        survey_trivial_tours(graph, problem, request, {.engine = Engine::sweep});
    EXPECT_EQ(result.length, expected.length);
    EXPECT_EQ(result.count, expected.count);
  }
}

TEST(Trivial, ASweepThatDoesNotFitIsSplit) {
  const Graph board = Graph::named("knight:9x9");
  const Problem paths{.open = true};
  const TrivialResult whole =
      survey_trivial_tours(board, paths, {.count = true}, {.engine = Engine::sweep});
  const Options tight{.threads = 2, .memory_limit = 1U << 20U, .engine = Engine::sweep};
  const TrivialResult split = survey_trivial_tours(board, paths, {.count = true}, tight);
  EXPECT_EQ(split.length, whole.length);
  EXPECT_EQ(split.count, whole.count);
  EXPECT_GT(split.stats.work.at("halvings"), 0);
  // A list keeps all its layers.
  EXPECT_EQ(listed_sets(board, paths, {}, {.threads = 2, .memory_limit = 1U << 23U}).size(),
            whole.count);
}

TEST(Trivial, ASweepOutOfMemoryGivesItsBounds) {
  const TrivialResult result =
      longest_trivial_tour(Graph::named("knight:14x14"), {}, {.memory_limit = 1U << 15U});
  EXPECT_EQ(result.stop_reason, StopReason::too_large);
  EXPECT_LT(result.length, result.upper_bound);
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
