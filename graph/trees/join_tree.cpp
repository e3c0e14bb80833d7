#include "graph/trees/join_tree.hpp"

#include <algorithm>

namespace destrier::graph {

JoinTree JoinTree::depth_first(const std::vector<std::array<Node, 2>>& forks, Node root) {
  const auto leaves = static_cast<Node>(forks.size() + 1);
  std::vector<Node> downwards{root};
  for (std::size_t next = 0; next < downwards.size(); ++next) {
    if (downwards[next] < leaves) continue;
    for (const Node child : forks[downwards[next] - leaves]) downwards.push_back(child);
  }
  // Strahler's number, and the forks below and at a node.
  std::vector<std::pair<unsigned, Node>> needs(downwards.size());
  for (std::size_t place = downwards.size(); place-- > 0;) {
    const Node node = downwards[place];
    if (node < leaves) continue;
    const auto [one, other] = forks[node - leaves];
    const auto [least, most] = std::minmax(needs[one].first, needs[other].first);
    needs[node] = {std::max(least + 1, most), needs[one].second + needs[other].second + 1};
  }

  JoinTree tree{forks};
  std::vector<Node> numbers = identity(downwards.size());
  numbers[root] = tree.root();
  for (const Node node : downwards) {
    if (node < leaves) continue;
    auto [early, late] = forks[node - leaves];
    if (needs[early] < needs[late]) std::swap(early, late);
    if (late >= leaves) numbers[late] = numbers[node] - 1;
    if (early >= leaves) numbers[early] = numbers[node] - 1 - needs[late].second;
    tree.forks[numbers[node] - leaves] = {numbers[early], numbers[late]};
  }
  return tree;
}

}  // namespace destrier::graph
