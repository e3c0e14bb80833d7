#pragma once

// A join tree with its boundaries and costs, which annealing can lower.

#include "graph/random.hpp"
#include "graph/trees/elimination.hpp"

namespace destrier::graph {

class RatedTree {
 public:
  using Node = JoinTree::Node;

  /// `boundaries` must outlive this.
  RatedTree(const Boundaries& boundaries, JoinTree tree);

  [[nodiscard]] const JoinTree& tree() const { return tree_; }
  [[nodiscard]] const Boundary& boundary(Node node) const { return nodes_[node]; }
  [[nodiscard]] const JoinCost& cost(Node fork) const { return costs_[fork - tree_.leaf_count()]; }
  [[nodiscard]] double work() const;
  [[nodiscard]] unsigned widest_bag() const;

  /// The tree after so many rounds of rotations, in which a fork swaps a child with a grandchild.
  /// That changes one boundary and two joins. The rounds begin at `heat` and cool down.
  [[nodiscard]] JoinTree annealed(std::size_t rounds, double heat, Random& random,
                                  const SpendOnTree& spend) &&;

 private:
  /// Returns the members that it went through.
  std::size_t try_rotation(Node fork, double heat, Random& random);

  const Boundaries* boundaries_;
  JoinTree tree_;
  std::vector<Boundary> nodes_;
  std::vector<JoinCost> costs_;
  std::array<Boundary, 2> spares_;
};

}  // namespace destrier::graph
