#include "graph/orders/tree_order.hpp"

#include <algorithm>

#include "graph/permutation_group.hpp"

namespace destrier::graph {

std::optional<std::vector<Vertex>> tree_order(const Graph& graph, std::uint64_t seed,
                                              const SpendOnTree& spend) {
  std::vector<Link> links;
  for (const auto& [u, v] : graph.edges()) links.push_back({u, v});
  if (links.empty()) return std::nullopt;
  const Boundaries boundaries(graph.vertex_count(), links, {});
  const auto tree =
      tree_by_elimination(boundaries, Greed::least_fill, Boundaries::widest_bag, seed, spend);
  if (!tree) return std::nullopt;

  std::vector<JoinTree::Node> last_fork(graph.vertex_count());
  for (JoinTree::Node fork = tree->leaf_count(); fork <= tree->root(); ++fork) {
    for (const JoinTree::Node child : tree->children(fork)) {
      if (tree->is_leaf(child))
        last_fork[links[child].first] = last_fork[links[child].second] = fork;
    }
  }
  std::vector<Vertex> order = identity(graph.vertex_count());
  std::ranges::stable_sort(order, {}, [&](Vertex v) { return last_fork[v]; });
  return order;
}

}  // namespace destrier::graph
