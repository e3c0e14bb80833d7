#include "kernels/sweep/pairing_tables.hpp"

#include <algorithm>
#include <numeric>

namespace destrier::kernels {

const std::uint32_t* PairingTables::consider_building(PairingOp op, std::size_t uses) {
  // An entry of a table is made about this many times faster than `apply` maps a rank.
  constexpr std::size_t speed_up = 8;
  const std::size_t size = pairing_counts[op.ends];
  if (speed_up * (slot_of(op).uses += uses) < size || room_ < size * sizeof(std::uint32_t)) {
    return nullptr;
  }
  return get(op);
}

// Most tables are the product of two that involve end 0, which are few, and far quicker to look up
// than to compute.
const std::uint32_t* PairingTables::get(PairingOp op) {
  using Kind = PairingOp::Kind;
  if (const std::uint32_t* const table = slot_of(op).table) return table;
  if (op.first == 0 || (op.kind == Kind::move && op.second == 0)) return get_directly(op);
  const unsigned ends = op.ends;
  if (op.kind == Kind::insert) {
    return build(op, get_directly(PairingOp::of(Kind::insert, ends, 0, op.second)),
                 get_directly(PairingOp::of(Kind::move, ends + 2, 0, op.first)));
  }
  return build(op, get_directly(PairingOp::of(Kind::move, ends, op.first, 0)),
               get_directly(PairingOp::of(op.kind, ends, 0, op.second)));
}

const std::uint32_t* PairingTables::get_directly(PairingOp op) {
  const std::uint32_t* const table = slot_of(op).table;
  return table != nullptr ? table : build(op, nullptr, nullptr);
}

const std::uint32_t* PairingTables::build(PairingOp op, const std::uint32_t* before,
                                          const std::uint32_t* after) {
  const std::lock_guard lock(mutex_);
  Slot& slot = slot_of(op);
  if (slot.table != nullptr) return slot.table;
  const std::size_t size = pairing_counts[op.ends];
  const std::size_t bytes = size * sizeof(std::uint32_t);
  auto* const table = reinterpret_cast<std::uint32_t*>(storage_.allocate(bytes));
  room_ -= std::min<std::size_t>(room_, bytes);
  if (before != nullptr) {
    for (std::size_t rank = 0; rank < size; ++rank) table[rank] = after[before[rank]];
  } else {
    std::array<Rank, 945> batch{};
    for (std::size_t first = 0; first < size; first += batch.size()) {
      const auto ranks = std::span(batch).first(std::min(batch.size(), size - first));
      std::iota(ranks.begin(), ranks.end(), first);
      kernels::apply(op, ranks);
      std::ranges::copy(ranks, table + first);
    }
  }
  slot.table.store(table, std::memory_order_release);
  return table;
}

void PairingTables::apply(PairingOp op, std::span<Rank> ranks) {
  if (op.kind == PairingOp::Kind::keep) return;
  if (const std::uint32_t* const table = find(op, ranks.size())) {
    for (Rank& rank : ranks) rank = table[rank];
  } else {
    kernels::apply(op, ranks);
  }
}

}  // namespace destrier::kernels
