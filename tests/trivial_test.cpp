#include <bit>
#include <bitset>

#include <gtest/gtest.h>

#include "destrier/destrier.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/program.hpp"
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

using Sets = std::set<std::set<Vertex>>;

bool is_tour(const std::vector<unsigned>& rows, unsigned set, const Problem& problem,
             bool disjoint) {
  const auto n = static_cast<Vertex>(rows.size());
  std::array<unsigned, 4> by_degree{};
  for (Vertex v = 0; v < n; ++v)
    by_degree.at(std::min<std::size_t>(3, std::bitset<32>(rows[v] & set).count())) |= set & 1U << v;
  if (by_degree[3] != 0) return false;
  unsigned reached = set & -set;
  for (Vertex step = 0; step < n * n; ++step)
    reached |= (reached >> step % n & 1U) != 0 ? rows[step % n] & set : 0;
  const unsigned ends = by_degree[0] | by_degree[1];
  const unsigned fixed =
      (problem.from ? 1U << *problem.from : 0) | (problem.to ? 1U << *problem.to : 0);
  return (disjoint || reached == set) && (ends != 0) == problem.asks_for_paths() &&
         (fixed & ~ends) == 0;
}

/// By trying every set of vertices.
Sets longest_sets(const Graph& graph, const Problem& problem, bool disjoint) {
  const Vertex n = graph.vertex_count();
  std::vector<unsigned> rows(n);
  for (const auto& [u, v] : graph.edges()) {
    rows[u] |= 1U << v;
    rows[v] |= 1U << u;
  }
  Sets longest;
  for (unsigned set = 1; set < 1U << n; ++set) {
    const auto size = static_cast<std::size_t>(std::popcount(set));
    if (!longest.empty() && size < longest.begin()->size()) continue;
    if (!is_tour(rows, set, problem, disjoint)) continue;
    if (!longest.empty() && size > longest.begin()->size()) longest.clear();
    std::set<Vertex> members;
    for (unsigned rest = set; rest != 0; rest &= rest - 1)
      members.insert(static_cast<Vertex>(std::countr_zero(rest)));
    longest.insert(members);
  }
  return longest;
}

Sets listed_sets(const Graph& graph, const Problem& problem, TrivialRequest request,
                 const Options& options) {
  Sets sets;
  request.visit = [&](const std::vector<Tour>& tours) {
    std::set<Vertex> members;
    for (const Tour& tour : tours) members.insert(tour.begin(), tour.end());
    return sets.insert(members).second;
  };
  const TrivialResult result = survey_trivial_tours(graph, problem, request, options);
  EXPECT_EQ(result.count, sets.size());
  return sets;
}

Graph shaped_board(Cases& cases, Vertex rows, Vertex columns) {
  const std::array pieces{"knight", "king", "grid", "queen", "1,0+2,0", "sparkler"};
  const std::array surfaces{"flat", "flat", "cylinder", "torus"};
  const Graph board =
      Graph::named(std::string(pieces.at(cases.below(6))) + ":" + std::to_string(rows) + "x" +
                   std::to_string(columns) + ":" + surfaces.at(cases.below(4)));
  // Half of the holes keep the half turn, which the sweep then uses.
  std::vector<Vertex> holes;
  for (Vertex count = cases.below(3); count > 0; --count) {
    holes.push_back(cases.below(board.vertex_count()));
    if (cases.below(2) == 0) holes.push_back(board.vertex_count() - 1 - holes.back());
  }
  return board.without(holes);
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

// From Friedman's Math Magic, August 2005, and OEIS A357500 and A357501.
TEST(Trivial, ConfirmsPublishedLengths) {
  EXPECT_EQ(longest_trivial_tour(Graph::named("knight:10x10")).length, 48);
  EXPECT_EQ(longest_trivial_tour(Graph::named("knight:8x8"), {.open = true}).length, 34);
  EXPECT_EQ(longest_trivial_tour(Graph::named("king:10x10")).length, 47);
  EXPECT_EQ(longest_trivial_tour(Graph::named("queen:8x8")).length, 13);
  EXPECT_EQ(longest_trivial_tour(Graph::named("hypercube:6"), {.open = true}).length, 27);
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

TEST(Trivial, ASweepOutOfMemoryGivesItsBounds) {
  const TrivialResult result =
      longest_trivial_tour(Graph::named("knight:14x14"), {}, {.memory_limit = 1U << 20U});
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
