#include "kernels/decide/cycle_cover.hpp"

#include <algorithm>

#include "graph/permutation_group.hpp"

namespace destrier::kernels {

CycleCover::CycleCover(const CycleProblem& problem, std::vector<TourNeighbours> links)
    : problem_(problem), links_(std::move(links)) {
  number_cycles();
}

void CycleCover::number_cycles() {
  cycles_.assign(links_.size(), no_vertex);
  cycle_count_ = 0;
  for (Vertex start = 0; start < links_.size(); ++start) {
    if (cycles_[start] != no_vertex) continue;
    for (const Vertex v : cycle_through(start)) cycles_[v] = cycle_count_;
    ++cycle_count_;
  }
}

Vertex CycleCover::merged_cycle_of(Vertex vertex) {
  Vertex cycle = cycles_[vertex];
  while (parents_[cycle] != cycle) cycle = parents_[cycle] = parents_[parents_[cycle]];
  return cycle;
}

void CycleCover::merge() {
  parents_ = graph::identity(cycle_count_);
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    for (Vertex v = 0; v < links_.size(); ++v) {
      for (const Vertex w : problem_.graph[v]) {
        if (v < w && merged_cycle_of(v) != merged_cycle_of(w) && merge_at(v, w)) goes_on = true;
      }
    }
  }
  number_cycles();
}

/// Tries the exchanges that bring in the edge between two cycles, and perhaps join a third.
bool CycleCover::merge_at(Vertex first, Vertex second) {
  const auto adjacent = [&](Vertex u, Vertex v) {
    return std::ranges::binary_search(problem_.graph[u], v);
  };
  for (unsigned choice = 0; choice < 4; ++choice) {
    const Vertex before = links_[first][choice / 2];
    const Vertex after = links_[second][choice % 2];
    if (problem_.forced[first].contains(before) || problem_.forced[second].contains(after))
      continue;
    if (adjacent(before, after)) return exchange(std::array{before, first, second, after});
    // At a vertex of high degree this would take quadratic time.
    constexpr std::size_t most_neighbours = 16;
    if (problem_.graph[after].size() > most_neighbours) continue;
    for (const Vertex third : problem_.graph[after]) {
      const Vertex cycle = merged_cycle_of(third);
      if (cycle == merged_cycle_of(first) || cycle == merged_cycle_of(second)) continue;
      for (const Vertex last : {links_[third][0], links_[third][1]}) {
        if (!problem_.forced[third].contains(last) && adjacent(before, last))
          return exchange(std::array{before, first, second, after, third, last});
      }
    }
  }
  return false;
}

/// Each two vertices of `ring` are an edge of another cycle. These go, and the ring's others come.
bool CycleCover::exchange(std::span<const Vertex> ring) {
  for (std::size_t i = 0; i < ring.size(); i += 2) {
    links_[ring[i]].replace(ring[i + 1], ring[(i + ring.size() - 1) % ring.size()]);
    links_[ring[i + 1]].replace(ring[i], ring[(i + 2) % ring.size()]);
    parents_[merged_cycle_of(ring[i])] = merged_cycle_of(ring[0]);
  }
  return true;
}

}  // namespace destrier::kernels
