#pragma once

// Drops the entries of a block that the question can do without.

#include "kernels/tree/rules.hpp"

namespace destrier::kernels::tree {

/// For rules that thin. Each entry begins with its code. Those that stay are moved to the front,
/// and counted. `work` grows by the steps that this took.
[[nodiscard]] std::size_t thin(const Rules& rules, Pattern pattern, std::span<const Word*> entries,
                               std::size_t& work);

}  // namespace destrier::kernels::tree
