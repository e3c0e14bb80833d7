#include "graph/trees/join_tree.hpp"

#include <algorithm>

#include "graph/permutation_group.hpp"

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
  for (auto node = downwards.rbegin(); node != downwards.rend(); ++node) {
    if (*node < leaves) continue;
    const auto [one, other] = forks[*node - leaves];
    const auto [least, most] = std::minmax(needs[one].first, needs[other].first);
    needs[*node] = {std::max(least + 1, most), needs[one].second + needs[other].second + 1};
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

std::vector<Vertex> JoinTree::finishing_order(const std::vector<Link>& links,
                                              Vertex vertex_count) const {
  std::vector<Node> last_fork(vertex_count);
  for (Node fork = leaf_count(); fork <= root(); ++fork) {
    for (const Node child : children(fork)) {
      if (!is_leaf(child)) continue;
      for (const Vertex v : {links[child].first, links[child].second}) {
        if (v < vertex_count) last_fork[v] = fork;
      }
    }
  }
  std::vector<Vertex> order = identity(vertex_count);
  std::ranges::stable_sort(order, {}, [&](Vertex v) { return last_fork[v]; });
  return order;
}

}  // namespace destrier::graph
