#include "kernels/sweep/block_joiner.hpp"

#include <algorithm>
#include <deque>

namespace destrier::kernels {
namespace {

__extension__ using WideProduct = unsigned __int128;
using Entries = std::span<RankedEntry>;

/// The entries of a block that are not zero.
struct ListedBlock {
  Entries entries;
  /// `width` for each entry of the block.
  const std::uint32_t* digits = nullptr;
  std::size_t width = 0;
  /// No sum of digits is greater.
  std::uint64_t total = 0;
};

class BlockLister {
 public:
  explicit BlockLister(MemoryBudget& budget) : entries_(budget), digits_(budget) {}

  ListedBlock list(const Block& block, unsigned ends) {
    const std::size_t size = block.size;
    const std::size_t width = block.digits_per_entry();
    std::uint32_t* const digits = digits_.room_for(size * width);
    std::uint64_t total = 0;
    with_digits(block, ends, [&](const auto* stored) {
      for (std::size_t i = 0; i < size * width; ++i) total += digits[i] = stored[i];
    });
    RankedEntry* const entries = entries_.room_for(size);
    if (block.dense == 0) {
      as_ranks(block.data, ends, [&](const auto* ranks) {
        for (std::size_t i = 0; i < size; ++i) entries[i] = {ranks[i], i};
      });
      return {{entries, size}, digits, width, total};
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) {
      entries[count] = {i, i};
      count += width > 1 || digits[i] != 0 ? 1U : 0U;
    }
    return {{entries, count}, digits, width, total};
  }

 private:
  Scratch<RankedEntry> entries_;
  Scratch<std::uint32_t> digits_;
};

/// One product of digits that a join must sum: where they stand in an entry of x and of y.
struct DigitPair {
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t total = 0;
  /// Its power of the base.
  std::uint32_t limb = 0;
  WideProduct sum = 0;
};

class Joiner final : public BlockJoiner {
 public:
  Joiner(MemoryBudget& budget, JoinTables& tables, unsigned digit_bits, InstructionSet instructions)
      : tables_(tables),
        digit_bits_(digit_bits),
        instructions_(instructions),
        x_lister_(budget),
        y_lister_(budget),
        narrow_(budget, tables, instructions),
        wide_(budget, tables, instructions),
        wide_digits_(budget),
        ranks_(budget) {
    for (unsigned ends = 0; ends <= max_ends; ends += 2) levels_.emplace_back(budget);
  }

  void join(const Block& first, const Block& second, unsigned ends,
            std::span<const LanePair> wanted, unsigned weight,
            std::span<mpz_class> totals) override {
    if (first.size == 0 || second.size == 0 || ends == 0) return;
    // The work on x is many times that on y.
    const bool swapped = std::pair(second.digits_per_entry(), second.size) <
                         std::pair(first.digits_per_entry(), first.size);
    const Block& x = swapped ? second : first;
    const Block& y = swapped ? first : second;
    choose_products(x, y, wanted, swapped);
    run_with(instructions_, [&] {
      x_ = x_lister_.list(x, ends);
      y_ = y_lister_.list(y, ends);
    });
    wide_x_ = nullptr;
    if (x_.total >> digit_bits_ != 0) {
      std::uint64_t* const digits = wide_digits_.room_for(x.size * x_.width);
      std::copy_n(x_.digits, x.size * x_.width, digits);
      wide_x_ = digits;
    }
    meet(ends, x_.entries, y_.entries, false);

    for (const DigitPair& product : products_) {
      if (product.sum == 0) continue;
      term_ = static_cast<std::uint64_t>(product.sum >> 64U);
      term_ <<= 64U;
      term_ += static_cast<std::uint64_t>(product.sum);
      term_ <<= std::size_t{product.limb} * digit_bits_;
      mpz_addmul_ui(totals[product.total].get_mpz_t(), term_.get_mpz_t(), weight);
    }
  }

 private:
  void choose_products(const Block& x, const Block& y, std::span<const LanePair> wanted,
                       bool swapped) {
    products_.clear();
    for (std::uint32_t total = 0; total < wanted.size(); ++total) {
      const std::uint32_t x_lane = swapped ? wanted[total].second : wanted[total].first;
      const std::uint32_t y_lane = swapped ? wanted[total].first : wanted[total].second;
      if (x_lane >= x.lanes || y_lane >= y.lanes) continue;
      for (std::uint32_t i = 0; i < x.limbs; ++i) {
        for (std::uint32_t j = 0; j < y.limbs; ++j) {
          products_.push_back({i * x.lanes + x_lane, j * y.lanes + y_lane, total, i + j});
        }
      }
    }
  }

  /// Takes y's pairings apart one pair at a time, and follows only those that it has. Where both
  /// sides are full enough, the transform does the rest at once.
  // NOLINTNEXTLINE(misc-no-recursion): two ends fewer each time.
  void meet(unsigned ends, Entries xs, Entries ys, bool is_sorted) {
    if (xs.empty()) return;
    if (ends == 2) return add_closed(xs, ys);
    if (ends <= PairingTables::most_ends && xs.size() * ys.size() >= pairing_counts[ends]) {
      return wide_x_ != nullptr ? add_transformed(wide_, wide_x_, ends, xs, ys)
                                : add_transformed(narrow_, x_.digits, ends, xs, ys);
    }
    if (!is_sorted) std::ranges::sort(ys, {}, &RankedEntry::rank);
    const Rank stride = pairing_counts[ends - 2];
    while (!ys.empty()) {
      const Rank digit = ys.front().rank / stride;
      std::size_t count = 0;
      for (; count < ys.size() && ys[count].rank < (digit + 1) * stride; ++count) {
        ys[count].rank -= digit * stride;
      }
      meet(ends - 2, joined(ends, static_cast<unsigned>(digit) + 1, xs), ys.first(count), true);
      ys = ys.subspan(count);
    }
  }

  Entries joined(unsigned ends, unsigned partner, Entries xs) {
    const auto op = PairingOp::of(PairingOp::Kind::join, ends, 0, partner);
    const std::span ranks(ranks_.room_for(xs.size()), xs.size());
    std::ranges::transform(xs, ranks.begin(), &RankedEntry::rank);
    tables_.pairings().apply(op, ranks);
    RankedEntry* const alive = levels_[ends / 2].room_for(xs.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      alive[count] = {ranks[i], xs[i].entry};
      count += ranks[i] != op.dead() ? 1U : 0U;
    }
    return {alive, count};
  }

  // No sum wraps: a block has at most 2^30 entries, so the digits of each side add up to under
  // 2^62.

  void add_closed(Entries xs, Entries ys) {
    for (DigitPair& product : products_) {
      std::uint64_t x_sum = 0;
      for (const RankedEntry& x : xs) x_sum += x_.digits[x.entry * x_.width + product.x];
      product.sum += WideProduct{x_sum} * y_.digits[ys.front().entry * y_.width + product.y];
    }
  }

  template <class Sum>
  void add_transformed(JoinTransform<Sum>& transform, const Sum* values, unsigned ends, Entries xs,
                       Entries ys) {
    const Sum* const closing = transform.run(ends, xs, values, x_.width);
    const std::uint32_t* const place = tables_.reversed(ends).data();
    // In batches, whose entries stay in cache while each product passes over them.
    constexpr std::size_t batch_size = 64;
    std::array<const Sum*, batch_size> x_entries{};
    std::array<const std::uint32_t*, batch_size> y_entries{};
    for (; !ys.empty(); ys = ys.subspan(std::min(batch_size, ys.size()))) {
      const std::size_t count = std::min(batch_size, ys.size());
      for (std::size_t i = 0; i < count; ++i) {
        x_entries[i] = closing + place[ys[i].rank] * x_.width;
        y_entries[i] = y_.digits + ys[i].entry * y_.width;
      }
      for (DigitPair& product : products_) {
        WideProduct sum = 0;
        for (std::size_t i = 0; i < count; ++i) {
          sum += WideProduct{x_entries[i][product.x]} * y_entries[i][product.y];
        }
        product.sum += sum;
      }
    }
  }

  JoinTables& tables_;
  unsigned digit_bits_;
  InstructionSet instructions_;
  BlockLister x_lister_;
  BlockLister y_lister_;
  JoinTransform<std::uint32_t> narrow_;
  JoinTransform<std::uint64_t> wide_;
  Scratch<std::uint64_t> wide_digits_;
  Scratch<Rank> ranks_;
  /// The list of x at each depth of `meet`.
  std::deque<Scratch<RankedEntry>> levels_;

  ListedBlock x_;
  ListedBlock y_;
  /// The digits of x, if their sums may not fit in a digit.
  const std::uint64_t* wide_x_ = nullptr;
  std::vector<DigitPair> products_;
  mpz_class term_;
};

}  // namespace

std::unique_ptr<BlockJoiner> BlockJoiner::make(MemoryBudget& budget, JoinTables& tables,
                                               unsigned digit_bits, InstructionSet instructions) {
  return std::make_unique<Joiner>(budget, tables, digit_bits, instructions);
}

}  // namespace destrier::kernels
