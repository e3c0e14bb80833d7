#include "enumerate/decide/cut_sets.hpp"

#include <algorithm>

#include "graph/cuts/splits.hpp"
#include "graph/permutation_group.hpp"

namespace destrier::enumerate::decide {
namespace {

/// Tries the k vertices of highest rank, for each k.
template <class RankOf>
CutSet cut_set_by_rank(const graph::NeighbourLists& graph, RankOf rank_of) {
  const Vertex n = graph.vertex_count();
  std::vector<Vertex> removed = graph::identity(n);
  std::ranges::stable_sort(removed, std::greater(), rank_of);

  // The vertices come back one by one, into a union-find forest.
  std::vector<Vertex> parents(n, n);
  const auto root_of = [&](Vertex v) {
    while (parents[v] != v) v = parents[v] = parents[parents[v]];
    return v;
  };
  std::size_t components = 0;
  std::size_t smallest = 0;
  for (std::size_t size = n - 1; size > 0; --size) {
    const Vertex v = removed[size];
    parents[v] = v;
    ++components;
    for (const Vertex w : graph[v]) {
      if (parents[w] == n || root_of(w) == root_of(v)) continue;
      parents[root_of(v)] = root_of(w);
      --components;
    }
    if (components > size) smallest = size;
  }
  if (smallest == 0) return std::nullopt;
  removed.resize(smallest);
  return removed;
}

}  // namespace

CutSet cut_set_from(const graph::NeighbourLists& graph, std::vector<Vertex> removed) {
  const graph::Splits splits(graph, removed);
  if (splits.components > std::max<std::size_t>(1, removed.size())) return removed;
  const auto best = std::ranges::max_element(splits.gains);
  if (*best <= 0 || splits.components + static_cast<std::size_t>(*best) <= removed.size() + 1)
    return std::nullopt;
  removed.push_back(static_cast<Vertex>(best - splits.gains.begin()));
  return removed;
}

CutSet cut_set_by_degree(const graph::NeighbourLists& graph) {
  return cut_set_by_rank(graph, [&](Vertex v) { return graph[v].size(); });
}

CutSet cut_set_by_triangles(const graph::NeighbourLists& graph) {
  // A sample: each neighbour with a few others, spread round the list.
  constexpr std::size_t most_partners = 8;
  std::vector<double> openness(graph.vertex_count());
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    const auto list = graph[v];
    const std::size_t partners = std::min(most_partners, list.size() - 1);
    for (std::size_t i = 0; i < list.size() * partners; ++i) {
      const std::size_t gap = 1 + i % partners * (list.size() - 1) / partners;
      if (!std::ranges::binary_search(graph[list[i / partners]],
                                      list[(i / partners + gap) % list.size()]))
        openness[v] += 1.0 / static_cast<double>(list.size() * partners);
    }
  }
  return cut_set_by_rank(graph, [&](Vertex v) { return openness[v]; });
}

}  // namespace destrier::enumerate::decide
