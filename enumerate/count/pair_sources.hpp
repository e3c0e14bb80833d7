#pragma once

// For engines that count the paths from one vertex to all others at once.

#include "enumerate/count/counter.hpp"

namespace destrier::enumerate {

struct PairSource {
  Vertex from = 0;
  /// The other end of a pair, and that pair's orbit.
  std::vector<std::pair<Vertex, std::size_t>> targets{};
};

/// Few sources that together have one pair of each orbit.
[[nodiscard]] std::vector<PairSource> sources_for(const PairOrbits& orbits, Vertex vertex_count);

}  // namespace destrier::enumerate
