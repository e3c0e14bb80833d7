#pragma once

// Makes a periodic pattern into a tour. Windows alone seldom find its order on a large board.

#include "enumerate/induced/patching/patchwork.hpp"
#include "enumerate/induced/patching/pattern.hpp"
#include "enumerate/induced/patching/windows.hpp"
#include "runtime/stop_check.hpp"

namespace destrier::enumerate::induced {

/// What one thread works on, and with.
struct Loom {
  Patchwork work;
  WindowPicker windows;
  graph::Random random;
  runtime::StopCheck check;

  /// Throws runtime::Stopped if the run must stop.
  Patchwork::Attempt refill_around(Vertex vertex, unsigned size, const Patchwork::Terms& terms) {
    const Patchwork::Attempt attempt =
        work.refill(windows.around(vertex, size, random), terms, random);
    check.spend(4 * std::size_t{size} + 32 * attempt.nodes);
    return attempt;
  }
};

/// Lays the pattern on the board, and ties its loose ends so that it is disjoint cycles.
void lay_pattern(Loom& loom, const Graph& graph, const Pattern& pattern);

/// Joins disjoint cycles, the cheapest joins first, and gives the longest cycle, or nothing.
[[nodiscard]] Tour join_cycles(Loom& loom, const Graph& graph);

}  // namespace destrier::enumerate::induced
