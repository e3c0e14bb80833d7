#pragma once

// Plain access to a block of one lane, for code that is not hot.

#include <vector>

#include <gmpxx.h>

#include "kernels/sweep/block.hpp"

namespace destrier::kernels {

[[nodiscard]] std::vector<Rank> ranks_of(const Block& block, unsigned ends);
[[nodiscard]] mpz_class count_at(const Block& block, unsigned ends, std::size_t entry,
                                 unsigned digit_bits);

/// A sparse copy of the entries of a block from `first` up to `end`.
class BlockPart {
 public:
  BlockPart(const Block& whole, unsigned ends, std::size_t first, std::size_t end);
  BlockPart(const BlockPart&) = delete;
  BlockPart& operator=(const BlockPart&) = delete;

  [[nodiscard]] const Block& block() const { return block_; }

 private:
  std::vector<std::byte> memory_;
  Block block_;
};

}  // namespace destrier::kernels
