#include "enumerate/symmetries.hpp"

#include <algorithm>

#include "graph/board_symmetries.hpp"
#include "graph/orbits.hpp"

namespace destrier::enumerate {

std::optional<graph::Automorphisms> all_symmetries(runtime::Run& run, const Graph& graph,
                                                   const graph::Marks& marks) {
  auto group = graph::automorphisms(
      graph, marks, [&] { return run.must_stop(); }, graph::CanonicalForm::skip,
      [&](double bytes) { return run.has_room_for(bytes, "the search for symmetries"); });
  if (!group && !run.is_stopped())
    run.refuse("the search for symmetries is too deep for the stack");
  return group;
}

std::vector<graph::Permutation> some_symmetries(runtime::Run& run, const Graph& graph) {
  constexpr double most_images = 500'000;
  constexpr Vertex most_vertices = 2000;
  const Vertex n = graph.vertex_count();
  if (graph.board() && graph::surface_symmetry_count(graph) * n <= most_images)
    return graph::board_symmetries(graph);
  if (n > most_vertices) return {};
  const auto group = graph::automorphisms(graph, {}, [&] { return run.must_stop(); });
  if (!group) return {};
  return graph::subgroup_elements(group->generators, n, most_images / n);
}

Vertex most_symmetric_vertex(runtime::Run& run, const Graph& graph) {
  const auto group = graph::automorphisms(graph, {}, [&] { return run.must_stop(); });
  if (!group) return 0;
  const graph::Orbits orbits = graph::vertex_orbits(group->generators, graph.vertex_count());
  const std::vector<std::size_t> sizes = orbits.sizes();
  const auto smallest = static_cast<std::size_t>(std::ranges::min_element(sizes) - sizes.begin());
  return static_cast<Vertex>(orbits.first_members[smallest]);
}

}  // namespace destrier::enumerate
