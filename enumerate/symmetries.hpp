#pragma once

// A graph's symmetries, within the run's limits.

#include "graph/automorphisms.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate {

/// Nothing if the run must stop, or has been refused since the search for them is too large.
[[nodiscard]] std::optional<graph::Automorphisms> all_symmetries(runtime::Run& run,
                                                                 const Graph& graph,
                                                                 const graph::Marks& marks = {});

/// For an engine that only gains speed from them: as large a group of automorphisms as is quick to
/// list, and perhaps none at all.
[[nodiscard]] std::vector<graph::Permutation> some_symmetries(runtime::Run& run,
                                                              const Graph& graph);

/// The vertex with the largest stabiliser.
[[nodiscard]] Vertex most_symmetric_vertex(runtime::Run& run, const Graph& graph);

}  // namespace destrier::enumerate
