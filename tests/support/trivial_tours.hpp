#pragma once

// Cases and oracles for trivial tours.

#include <set>

#include "destrier/trivial.hpp"
#include "enumerate/induced/shape.hpp"
#include "tests/support/random_graphs.hpp"

namespace destrier::testing {

using Sets = std::set<std::set<Vertex>>;

/// By trying every set of vertices.
[[nodiscard]] Sets longest_sets(const Graph& graph, const Problem& problem, bool disjoint);
/// By the library, which must count as many as it lists.
[[nodiscard]] Sets listed_sets(const Graph& graph, const Problem& problem, TrivialRequest request,
                               const Options& options);

/// Of any piece and surface, and perhaps with holes.
[[nodiscard]] Graph shaped_board(Cases& cases, Vertex rows, Vertex columns);

[[nodiscard]] enumerate::induced::Shape shape_for(const Graph& graph, const Problem& problem,
                                                  bool disjoint);

}  // namespace destrier::testing
