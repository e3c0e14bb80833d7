#pragma once

#include <array>
#include <vector>

#include "enumerate/sweep/layout.hpp"
#include "kernels/sweep/pattern_set.hpp"

namespace destrier::enumerate::sweep {

/// A model and a layout, turned into the steps that the kernels take.
///
/// In both halves the separator ends in the same slots, from 0 up. Those that are settled first
/// are the highest, so patterns that agree on them lie together.
struct Program {
  struct Half {
    std::vector<kernels::Step> steps;
    std::vector<kernels::WordStep> word_steps;
    /// For each slot of the separator, after how many steps its degree no longer changes.
    std::vector<std::size_t> settled;
  };

  /// The layout must need no more than kernels::max_slots.
  Program(const Model& model, const Layout& layout);

  /// The second half's last pattern that completes one of the first's, and the other way round.
  [[nodiscard]] kernels::Pattern complement(kernels::Pattern pattern) const {
    return all_finished - pattern;
  }

  /// How many last patterns of the first half, all with equally many tours, `pattern` stands for:
  /// the size of its orbit if it is the least of them, and otherwise 0.
  [[nodiscard]] unsigned weight(kernels::Pattern pattern) const;

  /// One of the layout's symmetries for each pattern of that orbit, by its index.
  [[nodiscard]] std::vector<std::size_t> orbit(kernels::Pattern pattern) const;

  std::array<Half, 2> halves;
  /// Degree 2 in every slot of the separator.
  kernels::Pattern all_finished = 0;

 private:
  [[nodiscard]] kernels::Pattern image(std::size_t symmetry, kernels::Pattern pattern) const;

  /// For each symmetry, each byte of a pattern and each value of that byte: its image.
  std::vector<std::array<kernels::Pattern, 256>> byte_images_;
  std::size_t bytes_ = 0;
  std::vector<bool> swaps_halves_;
};

}  // namespace destrier::enumerate::sweep
