#pragma once

// Join trees by greedy elimination: again and again, all subtrees at one vertex become one.

#include <functional>
#include <optional>

#include "graph/trees/boundaries.hpp"

namespace destrier::graph {

/// Hears of work, in members of boundaries. It may throw.
using SpendOnTree = std::function<void(std::size_t)>;

/// Which vertex goes next: that which leaves the smallest boundary, or which brings together the
/// fewest pairs of vertices that shared none.
enum class Greed { least_degree, least_fill };

/// The seed breaks ties. Nothing if a boundary grows past `widest`.
[[nodiscard]] std::optional<JoinTree> tree_by_elimination(const Boundaries& boundaries, Greed greed,
                                                          unsigned widest, std::uint64_t seed,
                                                          const SpendOnTree& spend);

}  // namespace destrier::graph
