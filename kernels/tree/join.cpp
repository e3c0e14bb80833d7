#include "kernels/tree/join.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace destrier::kernels::tree {
namespace {

constexpr std::size_t work_between_reports = 1U << 15U;

/// The roles that would clash with a pattern's, or give a degree that the border does not admit.
class Clashes {
 public:
  /// `may_have` includes the slots that the join finishes.
  Clashes(Pattern own, Slots shared, const std::array<Slots, 3>& may_have) {
    const Slots bare = ~(own.low | own.high);
    bare_ =
        shared & ~((bare & may_have[0]) | (own.ends() & may_have[1]) | (own.full() & may_have[2]));
    end_ = shared & ~((bare & may_have[1]) | (own.ends() & may_have[2]));
    full_ = shared & ~(bare & may_have[2]);
    apart_ = shared & ~own.apart();
  }

  [[nodiscard]] bool with(Pattern other) const {
    const Slots unless_high = bare_ ^ (other.low & (bare_ ^ end_));
    const Slots if_high = full_ ^ (other.low & (full_ ^ apart_));
    return (unless_high ^ (other.high & (unless_high ^ if_high))) != 0;
  }

 private:
  /// The slots at which the other may not have each role.
  Slots bare_;
  Slots end_;
  Slots full_;
  Slots apart_;
};

std::uint32_t most_limbs(Blocks blocks) {
  std::uint32_t limbs = 0;
  for (const Block& block : blocks) limbs = std::max(limbs, block.limbs);
  return limbs;
}

}  // namespace

template <class Key>
void Join::Index::fill(Blocks source, std::size_t bucket_size, Key key) {
  starts.assign(source.size() / bucket_size + 2, 0);
  blocks.assign(source.begin(), source.end());
  starts.back() = source.size();
  if (starts.size() == 2) return;
  starts.back() = 0;
  for (const Block& block : source) ++starts[bucket_of(key(block.pattern))];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Block& block : source) blocks[--starts[bucket_of(key(block.pattern))]] = block;
}

Join::Join(const Rules& rules, std::pmr::memory_resource& memory)
    : rules_(rules), larger_(memory), smaller_(memory) {}

Side Join::nothing() const {
  static constexpr std::array<Word, 2> entry{0, 1};
  static constexpr std::array blocks{Block{{}, entry.data(), 1, 0}, Block{{}, entry.data(), 1, 1}};
  return {Blocks(blocks).subspan(rules_.counts ? 1 : 0, 1)};
}

void Join::begin(Side one, Side other, const Border& border, double expected_entries) {
  is_swapped_ = one.blocks.size() < other.blocks.size();
  if (is_swapped_) std::swap(one, other);
  border_ = border;
  own_ = one.slots & ~other.slots;
  shared_ = one.slots & other.slots;
  finished_ = shared_ & ~border.slots;
  may_have_ = border.may_have;
  may_have_[rules_.states.has_degrees ? 2 : 0] |= finished_;
  constexpr std::size_t blocks_per_batch = 48;
  larger_.fill(one.blocks, blocks_per_batch, [&](Pattern pattern) { return pattern.within(own_); });
  smaller_.fill(other.blocks, 3, [&](Pattern pattern) { return key_of(pattern); });
  smaller_limbs_ = most_limbs(other.blocks);
  divide(expected_entries);
}

void Join::begin_adding_up(Blocks parts) {
  const Border border = border_;
  begin({parts, border.slots}, nothing(), border, std::numeric_limits<double>::infinity());
}

void Join::divide(double expected_entries) {
  part_starts_.assign(1, 0);
  has_overlaps_ = false;
  const double partners = static_cast<double>(entries_in(smaller_.blocks)) /
                          static_cast<double>(std::min<std::size_t>(
                              smaller_.blocks.size() + 1, 1U << std::popcount(finished_)));
  const auto entries = static_cast<double>(entries_in(larger_.blocks));
  const double work = entries * (1 + partners);
  constexpr double work_per_part = 1U << 15U;
  double parts = std::min(work / work_per_part, 4096.0);
  // Too few batches must be cut, if the result is small enough to have a copy in each part.
  if (parts > 2 && std::popcount(own_) < 4) {
    const double copies = std::min({parts, 64.0, std::min(work / 16, 4e6) / expected_entries});
    has_overlaps_ = copies > 2 * (1U << std::popcount(own_));
    if (has_overlaps_) parts = copies;
  }
  double behind = 0;
  for (std::size_t i = 0; i < larger_.blocks.size() && parts > 2; ++i) {
    if (behind * parts >= entries &&
        (has_overlaps_ ||
         larger_.starts[larger_.bucket_of(larger_.blocks[i].pattern.within(own_))] == i)) {
      part_starts_.push_back(i);
      behind = 0;
    }
    behind += larger_.blocks[i].size;
  }
  part_starts_.push_back(larger_.blocks.size());
}

Pattern Join::key_of(Pattern pattern) const {
  return pattern.within(finished_ | (shared_ & pattern.apart()));
}

Pattern Join::key_wanted_by(Pattern pattern) const {
  Pattern key = key_of(pattern);
  // A vertex that is finished has two edges, or none on either side if it is apart.
  if (rules_.states.has_degrees) key.high ^= finished_ & ~key.low;
  return key;
}

std::optional<Pattern> Join::joined(Pattern one, Pattern other) const {
  const Slots meeting = one.ends() & other.ends();
  Pattern both{(one.low | other.low) ^ meeting, one.high | other.high | meeting};
  if (both.is_closed()) {
    // Any edge of the other side would be in a fragment, or in a second cycle.
    if ((one.ends() | other.ends() | (one.low & other.low & Pattern::closed)) != 0)
      return std::nullopt;
  } else if (meeting != 0 && both.ends() == 0 && rules_.has_pairings()) {
    both.low |= Pattern::closed;
  }
  both = both.within(~finished_);
  return !both.is_closed() || border_.admits(both) ? std::optional(both) : std::nullopt;
}

template <class Visit>
std::size_t Join::for_each_partner(Pattern own, Visit visit) const {
  const Clashes clashes(own, shared_, may_have_);
  const Blocks bucket = smaller_.find(key_wanted_by(own));
  constexpr std::size_t stride = 64;
  for (std::size_t first = 0; first < bucket.size(); first += stride) {
    // No branch could foresee which fit.
    Word fitting = 0;
    for (std::size_t i = std::min(stride, bucket.size() - first); i-- > 0;)
      fitting = 2 * fitting + (clashes.with(bucket[first + i].pattern) ? 0 : 1);
    for (; fitting != 0; fitting &= fitting - 1) {
      const Block& partner = bucket[first + static_cast<unsigned>(std::countr_zero(fitting))];
      if (const auto pattern = joined(own, partner.pattern)) visit(partner, *pattern);
    }
  }
  return bucket.size();
}

template <class Bits>
void Join::add_products(Blocks batch, TableBuilder& builder, std::size_t& work,
                        const Spend& spend) const {
  const auto report = [&](std::size_t more) {
    if ((work += more) >= work_between_reports) spend(std::exchange(work, 0));
  };
  for (const Block& x : batch) {
    constexpr std::ptrdiff_t ahead = 4;
    if (&batch.back() - &x >= ahead) __builtin_prefetch((&x + ahead)->words);
    const std::size_t looked_at = for_each_partner(x.pattern, [&](const Block& y, Pattern pattern) {
      const TableBuilder::Target target = builder.target_for(pattern);
      const auto add = [&](std::size_t i, std::size_t j, Word code) {
        builder.add(target, code, {x.entry(i) + 1, x.limbs}, {y.entry(j) + 1, y.limbs});
      };
      const std::size_t row_work = std::size_t{x.size} * (1 + std::size_t{x.limbs} * y.limbs / 16);
      builder.linker.for_each_link<Bits>(rules_, x, y, add, [&] { report(row_work); });
    });
    report(1 + looked_at / 16);
  }
}

Table Join::make_part(std::size_t part, TableBuilder& builder, const Spend& spend) const {
  builder.begin_table();
  std::size_t work = 0;
  for (std::size_t first = part_starts_[part]; first < part_starts_[part + 1];) {
    const std::size_t bucket = larger_.bucket_of(larger_.blocks[first].pattern.within(own_));
    const std::size_t end = std::min(larger_.starts[bucket + 1], part_starts_[part + 1]);
    const Blocks batch = Blocks(larger_.blocks).subspan(first, end - first);
    first = end;
    // There are fewer than 2^64 products, so one more limb holds their sum.
    builder.begin_batch(rules_, 2 * batch.size(),
                        rules_.counts ? most_limbs(batch) + smaller_limbs_ + 1 : 0);
    run_with_either<PortableBits, Bmi2Bits>(
        instructions_, [&]<class Bits>(Bits) { add_products<Bits>(batch, builder, work, spend); });
    work += builder.end_batch();
  }
  constexpr std::size_t work_of_any_part = 20;
  spend(work + work_of_any_part);
  return builder.end_table();
}

std::array<Cursor, 2> Join::split(Cursor cursor, Linker& linker, const Spend& spend) const {
  linker.forget_blocks();
  std::optional<std::array<Cursor, 2>> halves;
  for (const Block& x : larger_.find(cursor.pattern.within(own_))) {
    if (x.pattern.within(own_) != cursor.pattern.within(own_)) continue;
    (void)for_each_partner(x.pattern, [&](const Block& y, Pattern pattern) {
      const auto look_at = [&](std::size_t i, std::size_t j, Word code) {
        if (code != cursor.code || halves) return;
        const mpz_class y_count = y.count(j);
        if (const mpz_class both = x.count(i) * y_count; cursor.number >= both) {
          cursor.number -= both;
          return;
        }
        halves = {Cursor{x.pattern, *x.entry(i), cursor.number / y_count},
                  Cursor{y.pattern, *y.entry(j), cursor.number % y_count}};
      };
      if (pattern == cursor.pattern && !halves)
        linker.for_each_link<PortableBits>(rules_, x, y, look_at, [&] { spend(x.size); });
    });
    if (!halves) continue;
    if (is_swapped_) std::swap(halves->front(), halves->back());
    return std::move(*halves);
  }
  throw std::logic_error("a count of a join tree is more than the sum of its products");
}

}  // namespace destrier::kernels::tree
