#pragma once

// A join tree is a branch decomposition: a binary tree whose leaves are a graph's edges. The
// *boundary* of a node is the vertices that have edges both below it and elsewhere. The boundaries
// of two siblings together are a bag of a tree decomposition.

#include <array>
#include <cstdint>
#include <vector>

#include "graph/link.hpp"

namespace destrier::graph {

/// The first nodes are the leaves, numbered as their links. Each fork comes after its children.
struct JoinTree {
  using Node = std::uint32_t;
  std::vector<std::array<Node, 2>> forks{};

  [[nodiscard]] Node leaf_count() const { return static_cast<Node>(forks.size() + 1); }
  [[nodiscard]] Node root() const { return static_cast<Node>(2 * forks.size()); }
  [[nodiscard]] bool is_leaf(Node node) const { return node < leaf_count(); }
  [[nodiscard]] const std::array<Node, 2>& children(Node fork) const {
    return forks[fork - leaf_count()];
  }

  /// The tree of forks that are in any order, numbered depth first. The child that needs more
  /// tables at once comes first, so that no more than log2 of the leaves are ever waiting.
  [[nodiscard]] static JoinTree depth_first(const std::vector<std::array<Node, 2>>& forks,
                                            Node root);
};

}  // namespace destrier::graph
