#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "kernels/sweep/memory.hpp"
#include "kernels/sweep/pairing.hpp"

namespace destrier::kernels {

/// For each PairingOp that is used enough, the image of every rank. Threads may share it.
class PairingTables {
 public:
  /// With more ends, the tables would take gigabytes.
  static constexpr unsigned most_ends = 14;

  explicit PairingTables(MemoryBudget& budget)
      : slots_(slot_count), room_(budget.limit() / 8), storage_(budget) {}

  /// The table, for a caller that has `uses` ranks to map; null if it should call `apply`. A table
  /// is built once doing without it has cost about as much, so a rare one never is.
  [[nodiscard]] const std::uint32_t* find(PairingOp op, std::size_t uses) {
    if (op.ends > most_ends || op.ends_after() > most_ends) return nullptr;
    Slot& slot = slot_of(op);
    const std::uint32_t* const table = slot.table.load(std::memory_order_acquire);
    return table != nullptr ? table : consider_building(op, uses);
  }

  /// The table of an op within `most_ends`, whatever it costs.
  [[nodiscard]] const std::uint32_t* get(PairingOp op);

  /// Replaces each rank by its image, by the quickest means.
  void apply(PairingOp op, std::span<Rank> ranks);

 private:
  struct Slot {
    std::atomic<const std::uint32_t*> table = nullptr;
    std::atomic<std::size_t> uses = 0;
  };

  static constexpr std::size_t places = 16;
  static constexpr std::size_t slot_count = (most_ends / 2 + 1) * std::size_t{4} * places * places;

  Slot& slot_of(PairingOp op) {
    const std::size_t row = op.ends / 2U * 4U + static_cast<unsigned>(op.kind);
    return slots_[(row * places + op.first) * places + op.second];
  }

  const std::uint32_t* consider_building(PairingOp op, std::size_t uses);
  const std::uint32_t* build(PairingOp op, const std::uint32_t* before, const std::uint32_t* after);
  const std::uint32_t* get_directly(PairingOp op);

  std::vector<Slot> slots_;
  /// Bytes left for tables that are optional.
  std::atomic<std::size_t> room_;
  std::mutex mutex_;
  Arena storage_;
};

}  // namespace destrier::kernels
