#include "enumerate/count/pair_sources.hpp"

#include <algorithm>

namespace destrier::enumerate {

std::vector<PairSource> sources_for(const PairOrbits& orbits, Vertex vertex_count) {
  std::vector<PairSource> sources(vertex_count);
  for (Vertex v = 0; v < vertex_count; ++v) sources[v].from = v;
  for (std::size_t orbit = 0; orbit < orbits.size(); ++orbit) {
    for (const auto& [u, v] : orbits[orbit]) {
      sources[u].targets.emplace_back(v, orbit);
      sources[v].targets.emplace_back(u, orbit);
    }
  }
  // So a fixed end comes first, and is the only one.
  std::ranges::stable_sort(sources, std::greater(),
                           [](const PairSource& source) { return source.targets.size(); });
  std::vector<char> is_covered(orbits.size());
  for (PairSource& source : sources) {
    std::vector<std::pair<Vertex, std::size_t>> own;
    for (const auto& target : source.targets) {
      if (std::exchange(is_covered[target.second], 1) == 0) own.push_back(target);
    }
    source.targets = std::move(own);
  }
  std::erase_if(sources, [](const PairSource& source) { return source.targets.empty(); });
  return sources;
}

}  // namespace destrier::enumerate
