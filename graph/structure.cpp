#include "graph/structure.hpp"

#include <algorithm>

namespace destrier::graph {

Structure::Structure(const Graph& graph) : colours_(graph.vertex_count()) {
  constexpr Vertex unseen = ~Vertex{0};
  components_.assign(graph.vertex_count(), unseen);
  std::vector<Vertex> pending;
  for (Vertex root = 0; root < graph.vertex_count(); ++root) {
    if (components_[root] != unseen) continue;
    components_[root] = static_cast<Vertex>(roots_.size());
    roots_.push_back(root);
    pending.push_back(root);
    while (!pending.empty()) {
      const Vertex v = pending.back();
      pending.pop_back();
      ++colour_sizes_[colours_[v]];
      for (const Vertex w : graph.neighbours(v)) {
        if (components_[w] == unseen) {
          components_[w] = components_[root];
          colours_[w] = colours_[v] == 0 ? 1 : 0;
          pending.push_back(w);
        } else if (colours_[w] == colours_[v]) {
          bipartite_ = false;
        }
      }
    }
  }
}

bool Structure::parity_permits_cycle() const {
  return !has_colours() || colour_sizes_[0] == colour_sizes_[1];
}

bool Structure::parity_permits_end(Vertex end) const {
  return parity_permits_cycle() || colour_sizes_[colour(end)] == colour_sizes_[1 - colour(end)] + 1;
}

bool Structure::parity_permits_ends(Vertex first, Vertex second) const {
  if (!has_colours()) return true;
  if (parity_permits_cycle()) return colour(first) != colour(second);
  return parity_permits_end(first) && parity_permits_end(second);
}

Graph without_edges(const Graph& graph, std::vector<Edge> removed) {
  if (removed.empty()) return graph;
  std::ranges::transform(removed, removed.begin(), ordered);
  std::ranges::sort(removed);
  std::vector<Edge> kept;
  std::ranges::set_difference(graph.edges(), removed, std::back_inserter(kept));
  return Graph::from_edges(graph.vertex_count(), kept);
}

}  // namespace destrier::graph
