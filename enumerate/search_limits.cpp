#include "enumerate/search_limits.hpp"

#include <fmt/format.h>

#include "kernels/width.hpp"

namespace destrier::enumerate::search {

std::string refusal_for(const Graph& graph) {
  if (graph.vertex_count() <= kernels::max_search_vertices) return {};
  return fmt::format("the graph has {} vertices, and the search takes at most {}",
                     graph.vertex_count(), kernels::max_search_vertices);
}

bool accepts(runtime::Run& run, const Graph& graph) {
  const std::string refusal = refusal_for(graph);
  if (!refusal.empty()) run.refuse(refusal);
  constexpr std::size_t bytes_per_edge = 32;
  return refusal.empty() &&
         run.has_room_for(static_cast<double>(bytes_per_edge * graph.edge_count()),
                          "the search's copies of the graph");
}

std::string lack_of_room_for_stacks(runtime::Run& run, std::size_t bytes_each) {
  return run.lack_of_room(static_cast<double>(bytes_each * run.threads()),
                          "the stacks of the search's threads");
}

}  // namespace destrier::enumerate::search
