#include <bit>

#include <gmock/gmock.h>

#include "destrier/destrier.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_graphs.hpp"

namespace destrier::testing {
namespace {

using ::testing::HasSubstr;
using PlacementSet = std::set<std::vector<Vertex>>;

/// For each size that has any.
std::vector<PlacementSet> all_placements(const Graph& graph) {
  std::vector<PlacementSet> by_size{PlacementSet{std::vector<Vertex>{}}};
  while (!by_size.back().empty()) {
    PlacementSet larger;
    for (std::vector<Vertex> placement : by_size.back()) {
      for (Vertex v = placement.empty() ? 0 : placement.back() + 1; v < graph.vertex_count(); ++v) {
        if (std::ranges::any_of(placement, [&](Vertex w) { return graph.adjacent(v, w); }))
          continue;
        placement.push_back(v);
        larger.insert(placement);
        placement.pop_back();
      }
    }
    by_size.push_back(std::move(larger));
  }
  by_size.pop_back();
  return by_size;
}

std::size_t classes_of_placements(const Graph& graph, const PlacementSet& placements) {
  std::vector<Vertex> image(graph.vertex_count());
  std::iota(image.begin(), image.end(), 0);
  const std::vector<Edge> edges = graph.edges();
  PlacementSet leaders = placements;
  while (std::next_permutation(image.begin(), image.end())) {
    if (!std::ranges::all_of(
            edges, [&](Edge e) { return graph.adjacent(image[e.first], image[e.second]); }))
      continue;
    std::erase_if(leaders, [&](const std::vector<Vertex>& placement) {
      std::vector<Vertex> mapped = placement;
      for (Vertex& v : mapped) v = image[v];
      std::ranges::sort(mapped);
      return mapped < placement;
    });
  }
  return leaders.size();
}

Options any_placing_engine(Cases& cases) {
  Options options = cases.options();
  options.engine =
      std::array{Engine::automatic, Engine::search, Engine::sweep, Engine::tree}.at(cases.below(4));
  return options;
}

std::string placements_on(const std::string& job) {
  return answer_to("place " + job + " --json").at("count");
}

TEST(Place, MatchesBruteForceOnRandomGraphs) {
  Cases cases(91);
  for (int i = 0; i < 500 && !HasFailure(); ++i) {
    Graph graph = cases.small_graph();
    if (i % 4 == 0) graph = cases.graph(10 + cases.below(14), 25 + cases.below(50));
    if (i % 4 == 1) graph = cases.symmetric_graph(8 + cases.below(10));
    SCOPED_TRACE(describe_case(graph));
    const std::vector<PlacementSet> expected = all_placements(graph);
    const Options options = any_placing_engine(cases);
    const PlaceResult most = place(graph, {.count = true}, options);
    EXPECT_TRUE(most.optimal);
    EXPECT_TRUE(expected.back().contains(most.vertices.value()));
    EXPECT_EQ(most.count, expected.back().size());
    const std::size_t pieces = cases.below(expected.size() + 1);
    EXPECT_EQ(place(graph, {pieces}, options).count,
              pieces < expected.size() ? expected[pieces].size() : 0);
  }
}

TEST(Place, ListsEachPlacementOnce) {
  Cases cases(92);
  for (int i = 0; i < 60 && !HasFailure(); ++i) {
    const Graph graph = cases.graph(5 + cases.below(20), 30 + cases.below(40));
    const std::vector<PlacementSet> expected = all_placements(graph);
    const std::size_t pieces = cases.below(expected.size());
    std::vector<std::vector<Vertex>> listed;
    const auto keep = [&](const std::vector<Vertex>& placement) {
      listed.push_back(placement);
      return true;
    };
    EXPECT_EQ(place(graph, {.pieces = pieces, .visit = keep}, cases.options()).count,
              expected[pieces].size());
    std::ranges::sort(listed);
    EXPECT_TRUE(std::ranges::equal(listed, expected[pieces])) << describe_case(graph);
  }
}

TEST(Place, ClassesMatchBruteForce) {
  Cases cases(93);
  for (int i = 0; i < 150 && !HasFailure(); ++i) {
    const Graph graph = i % 2 == 0 ? cases.symmetric_graph(5 + cases.below(3))
                                   : cases.graph(1 + cases.below(7), cases.below(60));
    const std::vector<PlacementSet> all = all_placements(graph);
    const std::size_t pieces = cases.below(all.size());
    PlaceRequest request{pieces, true, Group::automorphisms};
    const std::size_t expected = classes_of_placements(graph, all[pieces]);
    EXPECT_EQ(place(graph, request, any_placing_engine(cases)).count, expected)
        << describe_case(graph);
    request.visit = [](const std::vector<Vertex>&) { return true; };
    EXPECT_EQ(place(graph, request, cases.options()).count, expected) << describe_case(graph);
  }
}

TEST(Place, EnginesAgreeAroundEachWidth) {
  Cases cases(94);
  for (const Vertex n : {63U, 65U, 127U, 129U, 256U, 257U, 513U}) {
    const Graph graph = cases.sparse_graph(n);
    EXPECT_EQ(place(graph, {3}, cases.options()).count,
              place(graph, {3}, {.engine = Engine::sweep}).count)
        << n;
  }
  for (const char* name : {"queen:6x7:cylinder", "king:6x6:torus", "nightrider:5x6", "bishop:6x6",
                           "amazon:7x7:torus"}) {
    const Graph board = Graph::named(name);
    const auto count = place(board, {4}, {.engine = Engine::sweep}).count;
    EXPECT_EQ(place(board, {4}, cases.options()).count, count) << name;
    EXPECT_EQ(place(cases.relabelled(board), {4}, cases.options()).count, count) << name;
  }
}

// OEIS A000170, A002562, A051906, A085801, A002465 and A018807.
TEST(Place, MatchesPublishedValues) {
  EXPECT_EQ(placements_on("queen:8x8 --pieces 8"), "92");
  EXPECT_EQ(placements_on("queen:11x11 --pieces 11"), "2680");
  EXPECT_EQ(placements_on("queen:8x8 --pieces 8 --up-to-symmetry"), "12");
  EXPECT_EQ(placements_on("queen:9x9 --pieces 9 --up-to-symmetry --double-check"), "46");
  EXPECT_EQ(placements_on("queen:8x8:cylinder --pieces 8"), "0");
  EXPECT_EQ(placements_on("queen:11x11:torus --pieces 11"), "88");
  EXPECT_EQ(answer_to("place queen:8x8:cylinder --json").at("size"), 6);
  EXPECT_EQ(answer_to("place bishop:13x13:torus --json").at("size"), 13);
  EXPECT_EQ(placements_on("bishop:8x8 --pieces 8"), "22522960");
  EXPECT_EQ(placements_on("king:8x8 --count"), "281571");
}

TEST(Place, CountsPastAnyMachineWord) {
  mpz_class expected;
  // K of N vertices of a path, no two adjacent.
  mpz_bin_uiui(expected.get_mpz_t(), 300 - 80 + 1, 80);
  EXPECT_EQ(placements_on("grid:1x300 --pieces 80"), expected.get_str());
}

TEST(Place, AStoppedRunGivesBoundsAndNoCount) {
  const Reply reply = run_program("place queen:24x24 --pieces 24 --time-limit-each 0 --json");
  EXPECT_EQ(reply.code, 3);
  EXPECT_FALSE(reply.objects().at(0).contains("count"));
  const auto most =
      run_program("place queen:30x30:torus --time-limit-each 0 --json").objects().at(0);
  EXPECT_EQ(most.at("optimal"), false);
  EXPECT_LT(most.at("size"), most.at("upper_bound"));
}

TEST(Place, BoundsHoldWhereverTheStopFalls) {
  const Graph board = Graph::named("queen:18x18:torus");
  constexpr std::size_t most = 16;  // OEIS A085801
  for (const std::int64_t polls : {1, 10, 100, 1000}) {
    LongRun run(LongRun::Settings{});
    runtime::JobSequence::of(run).stop_after(polls);
    const PlaceResult result = place(board, {.count = true}, {.threads = 1, .long_run = &run});
    EXPECT_EQ(result.status, Status::stopped) << polls;
    EXPECT_FALSE(result.count) << polls;
    EXPECT_LE(result.vertices.value_or(std::vector<Vertex>{}).size(), most) << polls;
    EXPECT_GE(result.upper_bound, most) << polls;
  }
}

TEST(Place, VerifyChecksPlacementsAndLists) {
  for (const char* job : {"queen:6x6", "queen:6x6 --all", "queen:5x5 --pieces 6",
                          "queen:5x5 --pieces 3 --all --limit 4"}) {
    const Reply reply = run_program(std::string("place --json ") + job);
    EXPECT_EQ(run_program("verify -", reply.output).code, 0) << job;
  }
  nlohmann::json result = answer_to("place queen:4x4 --json");
  result["squares"] = {"1,1", "2,3", "3,2", "4,4"};
  const Reply forged = run_program("verify -", result.dump());
  EXPECT_EQ(forged.code, 1);
  EXPECT_THAT(forged.output, HasSubstr("attacks"));
}

}  // namespace
}  // namespace destrier::testing
