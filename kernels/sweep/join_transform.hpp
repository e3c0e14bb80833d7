#pragma once

#include <array>
#include <mutex>
#include <span>
#include <vector>

#include "kernels/instruction_set.hpp"
#include "kernels/sweep/pairing_tables.hpp"

namespace destrier::kernels {

/// An entry of a block, with the rank that its pairing has reached.
struct RankedEntry {
  Rank rank = 0;
  std::size_t entry = 0;
};

/// What JoinTransform looks up, built on first use. Threads may share it.
class JoinTables {
 public:
  explicit JoinTables(PairingTables& pairings) : pairings_(pairings) {}

  [[nodiscard]] PairingTables& pairings() { return pairings_; }

  /// For each rank of ends - 2, and then each partner j of end 0: the ends - 2 ranks that joining
  /// 0 and j takes to it.
  [[nodiscard]] const std::vector<std::uint16_t>& preimages(unsigned ends);
  /// Each rank with its digits in reverse.
  [[nodiscard]] const std::vector<std::uint32_t>& reversed(unsigned ends);

 private:
  template <class Item>
  struct Lazy {
    std::once_flag once;
    std::vector<Item> items;
  };
  static constexpr std::size_t sizes = PairingTables::most_ends / 2 + 1;

  PairingTables& pairings_;
  std::array<Lazy<std::uint16_t>, sizes> preimages_;
  std::array<Lazy<std::uint32_t>, sizes> reversed_;
};

/// For every pairing b at once: the sum of x[a] over the pairings a that close one cycle with b.
///
/// If end 0's partner in b is j, then a closes with b exactly when a, with its ends 0 and j joined,
/// closes with the rest of b. Joining for every j turns one array over k ends into k - 1 arrays
/// over k - 2. They are kept side by side, so every later round adds whole vectors. That is about
/// k^2/4 additions a pairing, of which only the first k are scalar. For one thread.
template <class Sum>
class JoinTransform {
 public:
  static constexpr unsigned fewest_ends = 4;
  static constexpr unsigned most_ends = PairingTables::most_ends;

  JoinTransform(MemoryBudget& budget, JoinTables& tables, InstructionSet instructions)
      : tables_(tables), instructions_(instructions), current_(budget), next_(budget) {}

  /// x is `items`, whose entries are `width` sums each in `values`; ranks may repeat. The sums of b
  /// start at `width` times `reversed(ends)[b]` in the result, which lasts until the next call.
  [[nodiscard]] const Sum* run(unsigned ends, std::span<const RankedEntry> items, const Sum* values,
                               std::size_t width);

 private:
  JoinTables& tables_;
  InstructionSet instructions_;
  Scratch<Sum> current_;
  Scratch<Sum> next_;
};

}  // namespace destrier::kernels
