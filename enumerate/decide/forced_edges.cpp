#include "enumerate/decide/forced_edges.hpp"

#include <algorithm>

#include "graph/permutation_group.hpp"

namespace destrier::enumerate::decide {
namespace {

using Kind = Obstacle::Kind;
using kernels::no_vertex;

/// A vertex that needs three edges. With an end between two vertices of degree 2, this is Lemma 2.2
/// of Dupuis and Wagon.
std::optional<Obstacle> overloaded_vertex(const ClosedGraph& graph) {
  std::vector<kernels::TourNeighbours> needed(graph.vertex_count());
  std::optional<Obstacle> found;
  const auto need = [&](Vertex v, Vertex w) {
    if (found || graph.is_added(v) || needed[v].contains(w)) return;
    if (needed[v].size() < 2) return needed[v].add(w);
    found = {Kind::overloaded_vertex, graph.own({v, needed[v][0], needed[v][1], w})};
  };
  for (const auto& [u, v] : graph.required) {
    need(u, v);
    need(v, u);
  }
  for (Vertex v = 0; v < graph.own_vertices; ++v) {
    if (graph.lists[v].size() != 2) continue;
    for (const Vertex w : graph.lists[v]) need(w, v);
  }
  return found;
}

class Forcing {
 public:
  explicit Forcing(const ClosedGraph& graph)
      : graph_(graph),
        forced_(graph.vertex_count()),
        far_end_(graph::identity(graph.vertex_count())),
        pending_(graph::identity(graph.own_vertices)) {
    for (Vertex v = 0; v < graph.vertex_count(); ++v) {
      open_edges_.push_back(graph.lists[v].size());
    }
  }

  std::optional<Obstacle> find_contradiction() {
    for (const auto& [u, v] : graph_.required) {
      if (closes_early(u, v)) return short_cycle(u);
      force(u, v);
    }
    for (std::size_t next = 0; next < pending_.size();) {
      if (auto obstacle = examine(pending_[next++])) return obstacle;
    }
    return std::nullopt;
  }

  Reduction remainder() && {
    graph::NeighbourLists lists;
    for (Vertex v = 0; v < graph_.vertex_count(); ++v) {
      for (const Vertex w : graph_.lists[v]) {
        if (forced_[v].contains(w) || (is_open(v, w) && !closes_early(v, w))) lists.add(w);
      }
      lists.close_list();
    }
    return {{std::move(lists), std::move(forced_)}, std::move(steps_)};
  }

 private:
  [[nodiscard]] bool is_full(Vertex v) const { return forced_[v].size() == 2; }
  [[nodiscard]] bool is_open(Vertex v, Vertex w) const {
    return !is_full(v) && !is_full(w) && !forced_[v].contains(w);
  }
  [[nodiscard]] bool closes_early(Vertex v, Vertex w) const {
    return far_end_[v] == w && forced_count_ + 1 < graph_.vertex_count();
  }

  /// A tour has two edges at each vertex, so where just enough are left, it has them all.
  std::optional<Obstacle> examine(Vertex v) {
    // One open edge may be of no use, since it closes a cycle.
    if (graph_.is_added(v) || is_full(v) || open_edges_[v] + forced_[v].size() > 3) return {};
    std::vector<Vertex>& usable = scratch_;
    usable.clear();
    std::ranges::copy_if(graph_.lists[v], std::back_inserter(usable),
                         [&](Vertex w) { return is_open(v, w) && !closes_early(v, w); });
    if (usable.size() + forced_[v].size() > 2) return {};
    if (open_edges_[v] + forced_[v].size() < 2) return Obstacle{Kind::stranded_vertex, {v}, steps_};
    steps_.push_back(v);
    if (usable.size() + forced_[v].size() < 2) return short_cycle(v);
    for (const Vertex w : usable) {
      if (closes_early(v, w)) return short_cycle(v);
      force(v, w);
    }
    return std::nullopt;
  }

  void force(Vertex u, Vertex v) {
    const Vertex u_far = far_end_[u];
    const Vertex v_far = far_end_[v];
    far_end_[u_far] = v_far;
    far_end_[v_far] = u_far;
    pending_.push_back(u_far);
    pending_.push_back(v_far);
    ++forced_count_;
    attach(u, v);
    attach(v, u);
  }

  void attach(Vertex v, Vertex neighbour) {
    forced_[v].add(neighbour);
    --open_edges_[v];
    if (!is_full(v)) return;
    for (const Vertex w : graph_.lists[v]) {
      if (is_full(w) || forced_[v].contains(w)) continue;
      if (--open_edges_[w] <= 3) pending_.push_back(w);
    }
  }

  /// The cycle that closes the fragment of which `end` is an end.
  [[nodiscard]] Obstacle short_cycle(Vertex end) const {
    std::vector<Vertex> cycle{end};
    for (Vertex next = forced_[end][0]; next != no_vertex;) {
      const Vertex previous = cycle.back();
      cycle.push_back(next);
      next = forced_[next].other_than(previous);
    }
    std::rotate(cycle.begin(), std::ranges::find(cycle, graph_.own_vertices), cycle.end());
    return {Kind::short_cycle, graph_.own(std::move(cycle)), steps_};
  }

  const ClosedGraph& graph_;
  std::vector<kernels::TourNeighbours> forced_;
  std::size_t forced_count_ = 0;
  /// For the end of a fragment, its other end; for a vertex without forced edges, itself.
  std::vector<Vertex> far_end_;
  /// For a vertex that is not full, its unforced edges to others that are not.
  std::vector<std::size_t> open_edges_;
  std::vector<Vertex> pending_;
  std::vector<Vertex> steps_;
  std::vector<Vertex> scratch_;
};

}  // namespace

std::variant<Obstacle, Reduction> force_edges(const ClosedGraph& graph) {
  if (auto obstacle = overloaded_vertex(graph)) return std::move(*obstacle);
  Forcing forcing(graph);
  if (auto obstacle = forcing.find_contradiction()) return std::move(*obstacle);
  return std::move(forcing).remainder();
}

}  // namespace destrier::enumerate::decide
