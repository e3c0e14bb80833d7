#include "graph/cuts/splits.hpp"

#include <algorithm>

namespace destrier::graph {
namespace {

constexpr std::uint32_t no_depth = 0;
constexpr std::uint32_t removed_depth = ~0U;

void explore_component(const NeighbourLists& graph, Vertex root, std::vector<std::uint32_t>& depths,
                       std::vector<int>& gains) {
  struct Frame {
    Vertex vertex;
    std::uint32_t next_neighbour;
    /// The least depth that an edge from its subtree reaches.
    std::uint32_t highest;
  };
  gains[root] = -1;
  depths[root] = 1;
  std::vector<Frame> stack{{root, 0, 1}};
  for (;;) {
    Frame& frame = stack.back();
    if (const auto list = graph[frame.vertex]; frame.next_neighbour < list.size()) {
      const Vertex w = list[frame.next_neighbour++];
      if (depths[w] == no_depth) {
        depths[w] = depths[frame.vertex] + 1;
        stack.push_back({w, 0, depths[w]});
      } else {
        frame.highest = std::min(frame.highest, depths[w]);
      }
      continue;
    }
    const std::uint32_t highest = frame.highest;
    stack.pop_back();
    if (stack.empty()) return;
    if (highest >= stack.size()) ++gains[stack.back().vertex];
    stack.back().highest = std::min(stack.back().highest, highest);
  }
}

}  // namespace

Splits::Splits(const NeighbourLists& graph, const std::vector<Vertex>& removed)
    : gains(graph.vertex_count()) {
  std::vector depths(graph.vertex_count(), no_depth);
  for (const Vertex v : removed) depths[v] = removed_depth;
  for (Vertex root = 0; root < graph.vertex_count(); ++root) {
    if (depths[root] != no_depth) continue;
    ++components;
    explore_component(graph, root, depths, gains);
  }
}

}  // namespace destrier::graph
