#include "enumerate/decide/closed_graph.hpp"

#include <algorithm>

namespace destrier::enumerate::decide {

ClosedGraph::ClosedGraph(const Instance& instance, const std::vector<Vertex>& ends)
    : own_vertices(instance.graph.vertex_count()), fixed_ends(ends), required(instance.required) {
  const Vertex link = own_vertices;
  if (instance.open && ends.size() < 2) hub = own_vertices + (ends.empty() ? 0 : 1);
  const auto may_be_free_end = [&](Vertex v) {
    return ends.empty() ? instance.structure.parity_permits_end(v)
                        : v != ends[0] && instance.structure.parity_permits_ends(ends[0], v);
  };

  std::vector<Vertex> at_link;
  std::vector<Vertex> at_hub;
  for (Vertex v = 0; v < own_vertices; ++v) {
    for (const Vertex w : instance.graph.neighbours(v)) lists.add(w);
    if (std::ranges::count(ends, v) != 0) {
      lists.add(link);
      at_link.push_back(v);
    } else if (hub && may_be_free_end(v)) {
      lists.add(*hub);
      at_hub.push_back(v);
    }
    lists.close_list();
  }
  if (hub && !ends.empty()) {
    at_link.push_back(*hub);
    at_hub.push_back(link);
  }
  for (const Vertex v : at_link) {
    lists.add(v);
    required.emplace_back(v, link);
  }
  if (!ends.empty()) lists.close_list();
  for (const Vertex v : at_hub) lists.add(v);
  if (hub) lists.close_list();
}

std::vector<Vertex> ClosedGraph::own(std::vector<Vertex> vertices) const {
  std::erase_if(vertices, [&](Vertex v) { return is_added(v); });
  return vertices;
}

Tour ClosedGraph::tour_of(std::vector<Vertex> cycle) const {
  const bool is_path = vertex_count() > own_vertices;
  std::rotate(cycle.begin(), std::ranges::find(cycle, is_path ? own_vertices : 0), cycle.end());
  Tour tour = own(std::move(cycle));
  if (!fixed_ends.empty() && tour.front() != fixed_ends[0]) std::ranges::reverse(tour);
  return tour;
}

}  // namespace destrier::enumerate::decide
