// Values from the literature. Where a source counts both directions, its value is halved.

#include <gtest/gtest.h>

#include "destrier/destrier.hpp"

namespace destrier::testing {
namespace {

struct PublishedCount {
  const char* graph;
  bool open;
  const char* count;
  const char* source;
};

TEST(Published, Counts) {
  const std::vector<PublishedCount> table{
      {"knight:6x6", false, "9862", "OEIS A001230"},
      {"knight:3x46", false, "10145938076107491328", "OEIS A070030"},
      {"knight:4x8", false, "0", "OEIS A193055"},
      {"knight:5x6", false, "8", "OEIS A175855"},
      {"knight:5x5", true, "864", "OEIS A165134"},
      {"knight:3x13", true, "128864", "OEIS A169696"},
      {"knight:4x9", true, "189688", "OEIS A079137"},
      {"grid:8x8", false, "4638576", "OEIS A003763"},
      {"grid:7x7", true, "13535280", "OEIS A120443"},
      {"grid:5x5:torus", true, "2955700", "OEIS A268838"},
      {"grid:6x6:cylinder", false, "63674", "OEIS A222197"},
      {"king:5x5", false, "2462064", "OEIS A140519"},
      {"king:4x4", true, "171592", "OEIS A158651"},
      {"queen:4x4", false, "402364270", "OEIS A158663"},
      {"queen:4x4", true, "10221735256", "OEIS A158664"},
      {"rook:4x4", true, "11197440", "OEIS A096970"},
      {"hypercube:4", false, "1344", "OEIS A066037"},
      {"hypercube:4", true, "45696", "OEIS A091299"},
      {"petersen:30,2", false, "2726", "OEIS A195197"},
      {"petersen:5,2", true, "120", "Knuth, TAOCP pre-fascicle 8a"},
      {"multipartite:4,5,6", false, "207360000", "Knuth, TAOCP pre-fascicle 8a"},
  };
  for (const PublishedCount& row : table) {
    for (const Engine engine : {Engine::search, Engine::sweep, Engine::join}) {
      EXPECT_EQ(count_tours(Graph::named(row.graph), {.open = row.open}, {.engine = engine}).count,
                mpz_class(row.count))
          << row.graph << " in " << row.source;
    }
  }
}

// The total is OEIS A165134; the entries are from Chernov's table of 2014.
TEST(Published, PairsOfTheSixBySixBoard) {
  const Graph board = Graph::named("knight:6x6");
  const PairsResult result = count_pairs(board);
  EXPECT_EQ(result.count, 3318960);
  EXPECT_EQ(result.pairs.size(), 18 * 18);
  std::map<std::string, mpz_class> counts;
  for (const PairCount& pair : result.pairs) {
    counts[board.label(pair.from) + " " + board.label(pair.to)] = pair.count;
  }
  EXPECT_EQ(counts["1,1 1,2"], 46666);
  EXPECT_EQ(counts["1,1 1,6"], 83646);
  EXPECT_EQ(counts["1,3 4,5"], 1623);
  EXPECT_EQ(counts["2,3 5,3"], 528);
  EXPECT_EQ(counts["3,3 3,4"], 740);
}

// Dupuis and Wagon, Laceable knights (2015), Theorem 2.5 and section 4.
TEST(Published, Laceability) {
  for (const char* name : {"knight:6x6", "knight:6x7", "knight:8x8", "petersen:9,2",
                           "petersen:12,3", "bipartite-kneser:7,3"}) {
    EXPECT_EQ(decide_lacing(Graph::named(name)).holds, true) << name;
  }
  for (const char* name : {"knight:5x6", "knight:7x7", "knight:3x10", "petersen:10,2",
                           "petersen:12,4", "bipartite-kneser:3,1"}) {
    EXPECT_EQ(decide_lacing(Graph::named(name)).holds, false) << name;
  }
}

// Computed independently, with a SAT solver.
TEST(Published, FailingPairs) {
  const std::map<std::string, std::size_t> table{
      {"knight:5x6", 47}, {"knight:5x5", 156}, {"knight:4x5", 82}, {"i-graph:12,3,4", 30}};
  for (const auto& [name, pairs] : table) {
    EXPECT_EQ(decide_lacing(Graph::named(name), {.all_failures = true}).failing_pairs.size(),
              pairs);
  }
}

TEST(Published, TrivialTours) {
  // Friedman's Math Magic, August 2005, and OEIS A357358 and A000937.
  const std::map<std::string, std::size_t> cycles{
      {"knight:8x8", 32},   {"queen:8x8", 13},      {"king:7x7", 24},    {"rook:5x5", 10},
      {"bishop:6x6", 8},    {"archbishop:6x6", 13}, {"empress:6x6", 11}, {"squirrel:6x6", 12},
      {"sparkler:6x6", 17}, {"grid:5x5:torus", 15}, {"hypercube:5", 14}};
  for (const auto& [name, length] : cycles) {
    EXPECT_EQ(longest_trivial_tour(Graph::named(name)).tour.size(), length) << name;
  }
  // OEIS A357500, A331968 and A099155.
  const std::map<std::string, std::size_t> paths{
      {"knight:6x6", 21}, {"grid:6x6", 24}, {"hypercube:5", 14}};
  for (const auto& [name, length] : paths) {
    EXPECT_EQ(longest_trivial_tour(Graph::named(name), {.open = true}).tour.size(), length) << name;
  }
}

}  // namespace
}  // namespace destrier::testing
