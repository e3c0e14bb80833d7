#pragma once

#include <cstddef>

#include "destrier/problem.hpp"
#include "destrier/run.hpp"

namespace destrier {

struct TrivialResult : Outcome {
  /// The longest that was found, also when stopped; empty for none.
  Tour tour{};
  /// No trivial tour has more vertices than this.
  std::size_t upper_bound = 0;
  bool optimal = false;
};

/// Finds a longest induced cycle or path. `problem` may have no required or forbidden edges.
[[nodiscard]] TrivialResult longest_trivial_tour(const Graph& graph, const Problem& problem = {},
                                                 const Options& options = {});

}  // namespace destrier
