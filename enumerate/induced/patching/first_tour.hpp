#pragma once

// Some trivial tour in about linear time, for windows to improve.

#include "destrier/problem.hpp"
#include "enumerate/induced/shape.hpp"
#include "graph/neighbour_lists.hpp"
#include "graph/random.hpp"

namespace destrier::enumerate::induced {

/// Empty if it meets none.
[[nodiscard]] Tour first_tour(const graph::NeighbourLists& graph, const Shape& shape,
                              graph::Random& random);

}  // namespace destrier::enumerate::induced
