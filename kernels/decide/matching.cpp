#include "kernels/decide/matching.hpp"

#include <utility>

#include "graph/permutation_group.hpp"

namespace destrier::kernels {

Matching::Matching(graph::NeighbourLists graph)
    : graph_(std::move(graph)),
      mates_(graph_.vertex_count(), no_vertex),
      labels_(graph_.vertex_count()),
      parents_(graph_.vertex_count()),
      bases_(graph::identity(graph_.vertex_count())),
      visited_at_(graph_.vertex_count()) {}

Matching::State Matching::advance(std::size_t& work) {
  while (next_root_ < mates_.size() && mates_[next_root_] != no_vertex) ++next_root_;
  if (next_root_ == mates_.size()) return State::perfect;
  if (!augment_from(next_root_, work)) return State::blocked;
  for (const Vertex node : tree_) {
    labels_[node] = Label::none;
    bases_[node] = node;
  }
  tree_.clear();
  queue_.clear();
  return State::running;
}

void Matching::set_label(Vertex node, Label label) {
  if (std::exchange(labels_[node], label) == Label::none) tree_.push_back(node);
  if (label == Label::outer) queue_.push_back(node);
}

bool Matching::augment_from(Vertex root, std::size_t& work) {
  set_label(root, Label::outer);
  for (std::size_t next = 0; next < queue_.size();) {
    const Vertex node = queue_[next++];
    for (Vertex other : graph_[node]) {
      ++work;
      if (labels_[other] == Label::outer && base_of(node) != base_of(other)) {
        const Vertex base = common_base(node, other);
        shrink({node, other}, base);
        shrink({other, node}, base);
      }
      if (labels_[other] != Label::none) continue;
      parents_[other] = node;
      if (mates_[other] != no_vertex) {
        set_label(other, Label::inner);
        set_label(mates_[other], Label::outer);
        continue;
      }
      while (other != no_vertex) {
        mates_[other] = parents_[other];
        other = std::exchange(mates_[parents_[other]], other);
      }
      return true;
    }
  }
  return false;
}

Vertex Matching::base_of(Vertex node) {
  while (bases_[node] != node) node = bases_[node] = bases_[bases_[node]];
  return node;
}

Vertex Matching::common_base(Vertex first, Vertex second) {
  ++clock_;
  for (;; std::swap(first, second)) {
    if (first == no_vertex) continue;
    first = base_of(first);
    if (std::exchange(visited_at_[first], clock_) == clock_) return first;
    first = mates_[first] == no_vertex ? no_vertex : parents_[mates_[first]];
  }
}

/// Folds one side of an odd cycle into its base.
void Matching::shrink(Edge bridge, Vertex base) {
  auto [node, across] = bridge;
  while (base_of(node) != base) {
    parents_[node] = across;
    across = mates_[node];
    if (labels_[across] == Label::inner) set_label(across, Label::outer);
    for (const Vertex member : {node, across}) {
      if (bases_[member] == member) bases_[member] = base;
    }
    node = parents_[across];
  }
}

}  // namespace destrier::kernels
