#pragma once

// The densest periodic ways to give each chosen square of an endless board two chosen neighbours.

#include <vector>

#include "destrier/graph.hpp"

namespace destrier::enumerate::induced {

/// A block of squares that is laid like bricks: each course `shift` columns on from the one above.
struct Pattern {
  int rows = 1;
  int columns = 1;
  int shift = 0;
  /// A bit for each chosen square of the block.
  unsigned chosen = 0;

  [[nodiscard]] bool contains(std::int64_t row, std::int64_t column) const;
};

/// For a leaper's board, the densest first. Blocks have up to twelve squares, and none repeats a
/// smaller one.
[[nodiscard]] std::vector<Pattern> dense_patterns(const Graph& graph);

}  // namespace destrier::enumerate::induced
