#include "enumerate/decide/contraction.hpp"

#include "enumerate/decide/forced_edges.hpp"

namespace destrier::enumerate::decide {

Graph Contraction::subdivided() const {
  std::vector<Edge> edges;
  std::vector<Edge> required;
  for (const graph::Link& link : links)
    (link.is_required ? required : edges).emplace_back(link.first, link.second);
  return decide::subdivided(Graph::from_edges(vertex_count(), edges), required);
}

std::vector<Vertex> Contraction::cycle_of(const std::vector<std::uint32_t>& taken) const {
  std::vector<kernels::TourNeighbours> neighbours = forced;
  for (const std::uint32_t index : taken) {
    const graph::Link& link = links[index];
    if (link.is_required) continue;
    neighbours[originals[link.first]].add(originals[link.second]);
    neighbours[originals[link.second]].add(originals[link.first]);
  }
  return kernels::cycle_through(neighbours, 0);
}

Contraction contract(const kernels::CycleProblem& problem) {
  Contraction contraction{.forced = problem.forced};
  std::vector<Vertex> numbers(problem.vertex_count());
  for (Vertex v = 0; v < problem.vertex_count(); ++v) {
    if (problem.graph[v].size() < 2) return {0};
    numbers[v] = contraction.vertex_count();
    if (problem.forced[v].size() < 2) contraction.originals.push_back(v);
  }
  if (contraction.originals.empty()) contraction.known_count = 1;
  for (const Vertex v : contraction.originals) {
    for (Vertex end : problem.graph[v]) {
      const bool is_forced = problem.forced[v].contains(end);
      for (Vertex previous = v; problem.forced[end].size() == 2;)
        previous = std::exchange(end, problem.forced[end].other_than(previous));
      if (v < end) contraction.links.push_back({numbers[v], numbers[end], is_forced});
    }
  }
  return contraction;
}

Contraction contract(const Instance& instance, const std::vector<Vertex>& ends) {
  const auto forced = force_edges(ClosedGraph(instance, ends));
  const auto* const reduction = std::get_if<Reduction>(&forced);
  return reduction == nullptr ? Contraction{0} : contract(reduction->problem);
}

Graph subdivided(const Graph& graph, const std::vector<Edge>& edges) {
  std::vector<Edge> all = graph::without_edges(graph, edges).edges();
  Vertex middle = graph.vertex_count();
  for (const auto& [u, v] : edges) {
    all.emplace_back(u, middle);
    all.emplace_back(v, middle++);
  }
  return Graph::from_edges(middle, all);
}

}  // namespace destrier::enumerate::decide
