#include "graph/trees/rated_tree.hpp"

#include <algorithm>
#include <cmath>

namespace destrier::graph {

RatedTree::RatedTree(const Boundaries& boundaries, JoinTree tree)
    : boundaries_(&boundaries), tree_(std::move(tree)) {
  nodes_.reserve(tree_.root() + 1);
  costs_.reserve(tree_.forks.size());
  for (Node leaf = 0; leaf < tree_.leaf_count(); ++leaf) nodes_.push_back(boundaries.of_leaf(leaf));
  for (const auto [one, other] : tree_.forks) {
    costs_.push_back(boundaries.join(nodes_[one], nodes_[other], spares_[0]));
    nodes_.push_back(spares_[0]);
  }
}

double RatedTree::work() const {
  double sum = 0;
  for (const JoinCost& cost : costs_) sum += cost.work;
  return sum;
}

unsigned RatedTree::widest_bag() const {
  unsigned widest = 0;
  for (const JoinCost& cost : costs_) widest = std::max(widest, cost.bag);
  return widest;
}

std::size_t RatedTree::try_rotation(Node fork, double heat, Random& random) {
  const Node leaves = tree_.leaf_count();
  std::array<Node, 2>& upper = tree_.forks[fork - leaves];
  const std::uint64_t bits = random.next();
  if (tree_.is_leaf(upper[0]) || ((bits & 1U) != 0 && !tree_.is_leaf(upper[1])))
    std::swap(upper[0], upper[1]);
  if (tree_.is_leaf(upper[0])) return 1;
  std::array<Node, 2>& lower = tree_.forks[upper[0] - leaves];
  if ((bits & 2U) != 0) std::swap(lower[0], lower[1]);

  JoinCost& upper_cost = costs_[fork - leaves];
  JoinCost& lower_cost = costs_[upper[0] - leaves];
  // Costs span many orders of magnitude, so the heat is measured in their ratio.
  const double chance = static_cast<double>((bits >> 11U) + 1) * 0x1p-53;
  const double allowed = (upper_cost.work + lower_cost.work) * std::pow(chance, -heat);
  const JoinCost first = boundaries_->join(nodes_[lower[0]], nodes_[upper[1]], spares_[0]);
  if (first.work > allowed) return first.bag;
  const JoinCost second = boundaries_->join(spares_[0], nodes_[lower[1]], spares_[1]);
  if (first.work + second.work <= allowed) {
    std::swap(nodes_[upper[0]], spares_[0]);
    std::swap(lower[1], upper[1]);
    lower_cost = first;
    upper_cost = second;
  }
  return first.bag + second.bag;
}

JoinTree RatedTree::annealed(std::size_t rounds, double heat, Random& random,
                             const SpendOnTree& spend) && {
  for (std::size_t left = rounds; left > 0; --left) {
    const double now = heat * static_cast<double>(left - 1) / static_cast<double>(rounds);
    std::size_t members = 0;
    for (Node fork = tree_.leaf_count(); fork <= tree_.root(); ++fork)
      members += try_rotation(fork, now, random);
    spend(members);
  }
  return JoinTree::depth_first(tree_.forks, tree_.root());
}

}  // namespace destrier::graph
