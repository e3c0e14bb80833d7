// The bounds and the patches that help the engines of `trivial`.

#include <gtest/gtest.h>

#include "enumerate/induced/engine.hpp"
#include "enumerate/induced/patching/patcher.hpp"
#include "enumerate/induced/relaxation.hpp"
#include "enumerate/induced/tiling.hpp"
#include "graph/structure.hpp"
#include "tests/support/trivial_tours.hpp"

namespace destrier::testing {
namespace {

using enumerate::induced::Patcher;
using enumerate::induced::Record;
using enumerate::induced::Shape;

Record blank_record(const Graph& graph, const Shape& shape) {
  return {shape.step, graph.vertex_count(), [](const Record&) {}};
}

std::size_t relaxed_bound(const Graph& graph, const Shape& shape, unsigned steps) {
  const Options options{.threads = 1};
  runtime::Run run(options);
  Record record = blank_record(graph, shape);
  enumerate::induced::Relaxation relaxation(run, graph, shape.kind);
  while (steps-- > 0 && relaxation.improve(record)) {
  }
  return record.upper_bound();
}

std::size_t tiled_bound(const Graph& graph, const Shape& shape, unsigned side, unsigned sweeps) {
  const Options options{.threads = 1};
  runtime::Run run(options);
  Record record = blank_record(graph, shape);
  enumerate::induced::Tiling tiling(run, graph, shape.kind, side);
  for (std::uint64_t states = 0; sweeps-- > 0 && tiling.improve(record, states);) {
  }
  return record.upper_bound();
}

TEST(TrivialBounds, NeverPassBruteForceAndOftenMeetIt) {
  Cases cases(41);
  unsigned relaxed_to_length = 0;
  unsigned tiled_to_length = 0;
  const unsigned count = rounds(300);
  for (unsigned i = 0; i < count && !HasFailure(); ++i) {
    const bool is_board = i % 3 == 0;
    const Graph graph = is_board ? shaped_board(cases, 3 + cases.below(2), 4)
                                 : cases.graph(1 + cases.below(14), 10 + cases.below(70));
    const Problem problem{.open = cases.below(2) == 0};
    const bool disjoint = !problem.open && cases.below(2) == 0;
    const Shape shape = shape_for(graph, problem, disjoint);
    const Sets longest = longest_sets(graph, problem, disjoint);
    const std::size_t length = longest.empty() ? 0 : longest.begin()->size();
    SCOPED_TRACE(describe_case(graph, problem));
    const std::size_t relaxed = relaxed_bound(graph, shape, 400);
    EXPECT_GE(relaxed, length);
    relaxed_to_length += relaxed == length ? 1 : 0;
    if (!is_board) continue;
    const std::size_t tiled = tiled_bound(graph, shape, 2, 60);
    EXPECT_GE(tiled, length);
    tiled_to_length += tiled == length ? 1 : 0;
  }
  EXPECT_GT(relaxed_to_length, count / 3);
  EXPECT_GT(tiled_to_length, count / 30);
}

TEST(TrivialBounds, HoldOnLargerBoards) {
  Cases cases(42);
  for (unsigned i = 0; i < rounds(24) && !HasFailure(); ++i) {
    const Graph graph = shaped_board(cases, 6, 6 + cases.below(2));
    const Problem problem = cases.ends(graph);
    const Shape shape = shape_for(graph, problem, false);
    const std::size_t length = longest_trivial_tour(graph, problem, cases.options()).length;
    SCOPED_TRACE(describe_case(graph, problem));
    EXPECT_GE(relaxed_bound(graph, shape, 300), length);
    if (enumerate::induced::is_leapers_board(graph)) {
      EXPECT_GE(tiled_bound(graph, shape, 3, 40), length);
    }
  }
}

TEST(TrivialBounds, BeginWithTheDegreesAndImprove) {
  // Of the 200 edges, a cycle touches three for each of its vertices.
  EXPECT_EQ(relaxed_bound(Graph::named("grid:10x10:torus"), {}, 1), 66);
  const Graph board = Graph::named("knight:18x18");
  EXPECT_LT(tiled_bound(board, {}, 6, 100), relaxed_bound(board, {}, 1));
  // One colour lies on six parallel diagonals and two corners, which are on no long cycle.
  EXPECT_EQ(relaxed_bound(Graph::named("bishop:8x8"), {}, 2000), 12);
}

TEST(TrivialBounds, CountARidersRowsAtOnce) {
  EXPECT_EQ(relaxed_bound(Graph::named("queen:24x24"), {}, 2), 48);
}

TEST(TrivialBounds, ComeWithATourWhereNoEngineFits) {
  const Graph board = Graph::named("knight:70x70");
  const Options options{.threads = 1};
  runtime::Run run(options);
  Record record = blank_record(board, {});
  enumerate::induced::Solver solver(run, board, {}, Engine::automatic,
                                    {.seconds_before_refusal = 0.01});
  solver.prove(record);
  EXPECT_EQ(run.outcome("", false).stop_reason, StopReason::too_large);
  EXPECT_EQ(solver.method(record), "patches");
  EXPECT_GT(record.best().size(), 4900 / 4);
  EXPECT_LT(record.upper_bound(), 4900 * 3 / 5);
}

/// Whether each vertex has the neighbours that it should, and all hang together if they must.
bool has_shape(const Graph& graph, const Shape& shape, const std::vector<Vertex>& vertices) {
  std::vector<Edge> edges;
  for (Vertex i = 0; i < vertices.size(); ++i) {
    for (Vertex j = 0; j < i; ++j) {
      if (graph.adjacent(vertices[i], vertices[j])) edges.emplace_back(i, j);
    }
  }
  const Graph induced = Graph::from_edges(vertices.size(), edges);
  for (Vertex i = 0; i < vertices.size(); ++i) {
    const std::size_t most = std::ranges::count(shape.ends, vertices[i]) == 0 ? 2 : 1;
    if (induced.neighbours(i).size() > most) return false;
  }
  const auto is_on_it = [&](Vertex v) { return std::ranges::count(vertices, v) == 1; };
  return std::ranges::all_of(shape.ends, is_on_it) && std::ranges::all_of(vertices, is_on_it) &&
         edges.size() + (shape.kind == Shape::Kind::path ? 1 : 0) == vertices.size() &&
         (shape.kind == Shape::Kind::disjoint_cycles || graph::Structure(induced).connected());
}

std::vector<Vertex> patched(const Graph& graph, const Shape& shape, unsigned threads,
                            double seconds) {
  const Options options{.threads = threads};
  runtime::Run run(options);
  Record record = blank_record(graph, shape);
  Patcher(run, graph, shape).improve(record, seconds);
  EXPECT_TRUE(record.best().empty() || has_shape(graph, shape, record.best()));
  return record.best();
}

TEST(TrivialPatches, GiveTrueToursAndMostlyTheLongestOfASmallGraph) {
  Cases cases(43);
  unsigned longest = 0;
  const unsigned count = rounds(160);
  for (unsigned i = 0; i < count && !HasFailure(); ++i) {
    const Graph graph = i % 2 == 0 ? shaped_board(cases, 3 + cases.below(4), 5)
                                   : cases.graph(1 + cases.below(24), 10 + cases.below(30));
    const Problem problem = cases.ends(graph);
    const bool disjoint = !problem.asks_for_paths() && i % 3 == 0;
    SCOPED_TRACE(describe_case(graph, problem));
    const std::size_t length =
        patched(graph, shape_for(graph, problem, disjoint), 1 + cases.below(2), 2e-3).size();
    longest += length == survey_trivial_tours(graph, problem, {disjoint}).length ? 1U : 0U;
  }
  EXPECT_GT(longest, count * 3 / 4);
}

TEST(TrivialPatches, WeaveAnyLargeBoard) {
  for (const char* name : {"grid:24x24", "king:21x25:torus", "knight:24x24:cylinder"}) {
    const Graph graph = Graph::named(name).without({0, 250});
    for (const Shape::Kind kind :
         {Shape::Kind::cycle, Shape::Kind::path, Shape::Kind::disjoint_cycles})
      EXPECT_GT(patched(graph, {kind}, 2, 0.03).size(), graph.vertex_count() / 4) << name;
  }
}

// The seconds are those that the work foretells, so the machine makes no difference.
TEST(TrivialPatches, GoTheSameWayAndFurtherWithMoreTime) {
  const Graph board = Graph::named("knight:22x22");
  const Shape shape = shape_for(board, {}, false);
  const std::vector<Vertex> sooner = patched(board, shape, 2, 0.02);
  EXPECT_EQ(patched(board, shape, 2, 0.02), sooner);
  EXPECT_GT(patched(board, shape, 2, 0.15).size(), sooner.size());
}

}  // namespace
}  // namespace destrier::testing
