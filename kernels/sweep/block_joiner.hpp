#pragma once

#include <memory>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "kernels/sweep/block.hpp"
#include "kernels/sweep/join_transform.hpp"

namespace destrier::kernels {

/// A count that is wanted from a join: one lane of the first half with one of the second.
struct LanePair {
  std::uint16_t first = 0;
  std::uint16_t second = 0;
};

/// Meets two halves of a sweep: sums x[a] y[b] over the pairings a and b that close into one cycle.
/// For one thread.
class BlockJoiner {
 public:
  [[nodiscard]] static std::unique_ptr<BlockJoiner> make(MemoryBudget& budget, JoinTables& tables,
                                                         unsigned digit_bits,
                                                         InstructionSet instructions);

  BlockJoiner() = default;
  BlockJoiner(const BlockJoiner&) = delete;
  BlockJoiner& operator=(const BlockJoiner&) = delete;
  virtual ~BlockJoiner() = default;

  /// Adds `weight` times the sum for wanted[i] to totals[i]. Both blocks have `ends` ends.
  virtual void join(const Block& first, const Block& second, unsigned ends,
                    std::span<const LanePair> wanted, unsigned weight,
                    std::span<mpz_class> totals) = 0;
};

}  // namespace destrier::kernels
