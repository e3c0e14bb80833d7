#pragma once

// A Hamiltonian cycle is a 2-factor, and each direction round it is a perfect matching between two
// copies of the vertices. Both are found by matching, and where they fail the matching shows why.

#include "enumerate/decide/cut_sets.hpp"
#include "kernels/decide/matching.hpp"

namespace destrier::enumerate::decide {

/// Nodes v and n + w are adjacent if vertices v and w are.
[[nodiscard]] graph::NeighbourLists double_cover(const graph::NeighbourLists& graph);

/// From a finished matching of the double cover: the neighbours of an independent set, if they are
/// fewer, or as many without being all the other vertices. A tour would have to alternate between
/// the two sets, so none of the edges that lead elsewhere is in any 2-factor.
[[nodiscard]] CutSet cut_set_from_cover(const graph::NeighbourLists& graph,
                                        const kernels::Matching& matching);

/// Tutte's graph, whose perfect matchings are the 2-factors: two nodes for each vertex, and two for
/// each edge, which are matched with each other if the edge is not used.
[[nodiscard]] graph::NeighbourLists two_factor_gadget(const graph::NeighbourLists& graph);

struct TutteSets {
  std::vector<Vertex> s;
  std::vector<Vertex> t;
};

/// From a blocked matching of the gadget: sets that break the condition of Tutte's f-factor
/// theorem.
[[nodiscard]] TutteSets tutte_sets(const graph::NeighbourLists& graph,
                                   const kernels::Matching& matching);

}  // namespace destrier::enumerate::decide
