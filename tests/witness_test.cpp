#include "verify/witness.hpp"

#include <gtest/gtest.h>

namespace destrier::testing {
namespace {

// A square 0 1 2 3 with a roof 4 on the side 0 1.
Graph house() {
  return Graph::from_edges(5, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {1, 4}});
}

TEST(Witness, EachFaultOfAHamiltonianTourIsCaught) {
  const Tour cycle{0, 4, 1, 2, 3};
  EXPECT_FALSE(verify::check_hamiltonian(house(), {.required = {{3, 0}}}, cycle));
  for (const Tour& tour : std::vector<Tour>{
           {}, {0, 1, 2, 3}, {0, 1, 2, 3, 4}, {0, 4, 1, 0, 3}, {0, 4, 1, 2, 9}, {4, 0, 1, 2, 3}}) {
    EXPECT_TRUE(verify::check_hamiltonian(house(), {}, tour));
  }
  for (const Problem& problem : std::vector<Problem>{{.from = 3},
                                                     {.to = 0},
                                                     {.required = {{0, 1}}},
                                                     {.forbidden = {{0, 3}}},
                                                     {.open = true, .required = {{0, 3}}}}) {
    EXPECT_TRUE(verify::check_hamiltonian(house(), problem, cycle));
  }
}

TEST(Witness, ATrivialTourHasNoChord) {
  EXPECT_FALSE(verify::check_trivial(house(), {}, {0, 1, 2, 3}));
  EXPECT_FALSE(verify::check_trivial(house(), {.open = true}, {4, 1, 2, 3}));
  EXPECT_TRUE(verify::check_trivial(house(), {}, {0, 4, 1, 2, 3}));
  EXPECT_TRUE(verify::check_trivial(house(), {.open = true}, {0, 1, 2, 3}));
}

}  // namespace
}  // namespace destrier::testing
