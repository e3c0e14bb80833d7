#include "enumerate/decide/factors.hpp"

#include <algorithm>

namespace destrier::enumerate::decide {
namespace {

using Label = kernels::Matching::Label;

/// Marks what `start` reaches, where `for_each_next(v, visit)` visits the successors of v.
template <class ForEachNext>
void mark_reached(Vertex start, std::vector<bool>& reached, ForEachNext for_each_next) {
  std::vector<Vertex> pending;
  const auto visit = [&](Vertex v) {
    if (!reached[v]) pending.push_back(v);
    reached[v] = true;
  };
  visit(start);
  while (!pending.empty()) {
    const Vertex v = pending.back();
    pending.pop_back();
    for_each_next(v, visit);
  }
}

/// For a perfect matching: a least set that holds the mate of each of its members' neighbours, and
/// so has just as many neighbours as members.
std::vector<bool> tight_set(const graph::NeighbourLists& graph, const kernels::Matching& matching) {
  const Vertex n = graph.vertex_count();
  // The last start of a search against the arrows is in a strong component that none leaves.
  std::vector<bool> reached(n);
  Vertex last_start = 0;
  for (Vertex start = 0; start < n; ++start) {
    if (reached[start]) continue;
    last_start = start;
    mark_reached(start, reached, [&](Vertex v, const auto& visit) {
      std::ranges::for_each(graph[matching.mate(v) - n], visit);
    });
  }
  reached.assign(n, false);
  mark_reached(last_start, reached, [&](Vertex v, const auto& visit) {
    for (const Vertex w : graph[v]) visit(matching.mate(n + w));
  });
  return reached;
}

}  // namespace

graph::NeighbourLists double_cover(const graph::NeighbourLists& graph) {
  const Vertex n = graph.vertex_count();
  graph::NeighbourLists cover;
  for (const Vertex shift : {n, 0U}) {
    for (Vertex v = 0; v < n; ++v) {
      for (const Vertex w : graph[v]) cover.add(w + shift);
      cover.close_list();
    }
  }
  return cover;
}

CutSet cut_set_from_cover(const graph::NeighbourLists& graph, const kernels::Matching& matching) {
  const Vertex n = graph.vertex_count();
  std::vector<bool> in_set(n);
  for (Vertex v = 0; v < n; ++v) in_set[v] = matching.label(v) == Label::outer;
  if (std::ranges::count(in_set, true) == 0) in_set = tight_set(graph, matching);

  // Members that are also neighbours count on both sides, and the others are independent.
  std::vector<Vertex> neighbours;
  for (Vertex v = 0; v < n; ++v) {
    if (!in_set[v] && std::ranges::any_of(graph[v], [&](Vertex w) { return in_set[w]; }))
      neighbours.push_back(v);
  }
  return cut_set_from(graph, std::move(neighbours));
}

graph::NeighbourLists two_factor_gadget(const graph::NeighbourLists& graph) {
  const Vertex n = graph.vertex_count();
  // The vertices' nodes come first, and then one for each entry of the lists.
  std::vector<Vertex> first_entry{2 * n};
  for (Vertex v = 0; v < n; ++v) {
    first_entry.push_back(first_entry[v] + static_cast<Vertex>(graph[v].size()));
  }
  graph::NeighbourLists gadget;
  for (Vertex node = 0; node < 2 * n; ++node) {
    for (Vertex entry = first_entry[node / 2]; entry < first_entry[node / 2 + 1]; ++entry)
      gadget.add(entry);
    gadget.close_list();
  }
  for (Vertex v = 0; v < n; ++v) {
    for (const Vertex w : graph[v]) {
      const auto rank = std::ranges::lower_bound(graph[w], v) - graph[w].begin();
      for (const Vertex node : {first_entry[w] + static_cast<Vertex>(rank), 2 * v, 2 * v + 1})
        gadget.add(node);
      gadget.close_list();
    }
  }
  return gadget;
}

TutteSets tutte_sets(const graph::NeighbourLists& graph, const kernels::Matching& matching) {
  TutteSets sets;
  Vertex entry = 2 * graph.vertex_count();
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    bool has_outer_entry = false;
    for (std::size_t i = 0; i < graph[v].size(); ++i, ++entry) {
      has_outer_entry = has_outer_entry || matching.label(entry) == Label::outer;
    }
    const bool is_outer =
        matching.label(2 * v) == Label::outer || matching.label(2 * v + 1) == Label::outer;
    // Both its nodes are in the barrier, or else the barrier isolates them.
    if (has_outer_entry && !is_outer) sets.s.push_back(v);
    if (is_outer && !has_outer_entry) sets.t.push_back(v);
  }
  return sets;
}

}  // namespace destrier::enumerate::decide
