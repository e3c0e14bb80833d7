#include "kernels/induced/coverage.hpp"

#include <algorithm>

namespace destrier::kernels::induced {

Coverage::Coverage(const graph::NeighbourLists& graph, bool is_path)
    : for_terminals_(is_path ? 1 : 0), from_(graph.vertex_count() + 1) {
  for (Vertex v = 0; v < graph.vertex_count(); ++v)
    degree_ = std::max(degree_, static_cast<unsigned>(graph[v].size()));
  for (Vertex v = graph.vertex_count(); v-- > 0;) {
    const auto later = std::ranges::count_if(graph[v], [&](Vertex w) { return w > v; });
    from_[v] = from_[v + 1] + degree_ - static_cast<unsigned>(later);
  }
}

unsigned Coverage::of_length(std::size_t length) const {
  return (degree_ - 1) * static_cast<unsigned>(length) + for_terminals_;
}

std::size_t Coverage::length_within(std::size_t covered) const {
  return (std::max<std::size_t>(covered, for_terminals_) - for_terminals_) / (degree_ - 1);
}

}  // namespace destrier::kernels::induced
