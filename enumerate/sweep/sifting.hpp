#pragma once

#include <vector>

#include "enumerate/sweep/cost.hpp"

namespace destrier::enumerate::sweep {

/// Improves an order: moves each vertex in turn to the nearby place where the layers have the
/// fewest states, until none moves.
void sift(const Graph& graph, CostModel& costs, std::vector<Vertex>& order);

}  // namespace destrier::enumerate::sweep
