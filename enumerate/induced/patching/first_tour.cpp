#include "enumerate/induced/patching/first_tour.hpp"

#include <algorithm>

namespace destrier::enumerate::induced {
namespace {

constexpr Vertex unreached = ~Vertex{0};

Tour way_back(const std::vector<Vertex>& parents, Vertex last) {
  Tour path{last};
  while (parents[path.back()] != path.back()) path.push_back(parents[path.back()]);
  return path;
}

/// A shortest path has no chord.
Tour shortest_path(const graph::NeighbourLists& graph, Vertex from, Vertex to) {
  std::vector<Vertex> parents(graph.vertex_count(), unreached);
  std::vector<Vertex> queue{parents[from] = from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Vertex w : graph[queue[next]]) {
      if (parents[w] != unreached) continue;
      parents[w] = queue[next];
      queue.push_back(w);
    }
  }
  return parents[to] == unreached ? Tour() : way_back(parents, to);
}

/// Depth first, where a vertex claims all its neighbours at once. So none of them is further down
/// its branch, and every branch is induced.
Tour deepest_branch(const graph::NeighbourLists& graph, Vertex root, graph::Random& random) {
  std::vector<Vertex> parents(graph.vertex_count(), unreached);
  std::pair<Vertex, Vertex> deepest{0, parents[root] = root};
  for (std::vector stack{deepest}; !stack.empty();) {
    const auto [depth, vertex] = stack.back();
    deepest = std::max(deepest, stack.back());
    stack.pop_back();
    const std::size_t first_child = stack.size();
    for (const Vertex w : graph[vertex]) {
      if (parents[w] != unreached) continue;
      parents[w] = vertex;
      stack.emplace_back(depth + 1, w);
      std::swap(stack.back(), stack[first_child + random.below(stack.size() - first_child)]);
    }
  }
  return way_back(parents, deepest.second);
}

/// The longest stretch of an induced path that one more vertex closes.
Tour closed_stretch(const graph::NeighbourLists& graph, const Tour& path) {
  std::vector<std::size_t> last_contacts(graph.vertex_count(), path.size());
  std::tuple<std::size_t, std::size_t, Vertex> best{0, 0, 0};
  for (std::size_t i = 0; i < path.size(); ++i) {
    for (const Vertex w : graph[path[i]]) {
      const std::size_t last = std::exchange(last_contacts[w], i);
      const bool is_on_path = i > 0 && w == path[i - 1];
      if (last < i && !is_on_path) best = std::max(best, {i - last + 1, last, w});
    }
  }
  const auto [size, first, closer] = best;
  const auto stretch = std::span(path).subspan(first, size);
  Tour cycle(stretch.begin(), stretch.end());
  if (size > 0) cycle.push_back(closer);
  return cycle;
}

}  // namespace

Tour first_tour(const graph::NeighbourLists& graph, const Shape& shape, graph::Random& random) {
  if (shape.ends.size() == 2) return shortest_path(graph, shape.ends[0], shape.ends[1]);
  const Vertex root = shape.ends.empty() ? random.below(graph.vertex_count()) : shape.ends[0];
  const Tour path = deepest_branch(graph, root, random);
  return shape.kind == Shape::Kind::path ? path : closed_stretch(graph, path);
}

}  // namespace destrier::enumerate::induced
