#include "kernels/tree/join.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace destrier::kernels::tree {
namespace {

constexpr std::size_t work_between_reports = 1U << 15U;

/// Links the fragments of the entries of two blocks.
class Linker {
 public:
  Linker(const Rules& rules, Pattern one, Pattern other)
      : length_bits_(rules.length_bits()),
        length_mask_(rules.length_mask()),
        most_length_(rules.most_length),
        others_(other.ends()),
        meeting_(one.ends() & others_),
        ends_(one.ends() ^ others_),
        has_two_pairings_(rules.has_pairings() && one.ends() != 0 && others_ != 0) {
    if (has_two_pairings_ &&
        static_cast<unsigned>(std::popcount(ends_)) / 2 * Rules::bits_per_pair + length_bits_ > 64)
      throw TooManyEnds();
  }

  /// If not, `link` reads no mates.
  [[nodiscard]] bool needs_mates() const { return has_two_pairings_; }

  /// Nothing if they are too long together, or close a cycle that is not all there is.
  [[nodiscard]] std::optional<Word> link(Word one, Word other,
                                         std::array<const Mates*, 2> mates) const {
    const Word length = (one & length_mask_) + (other & length_mask_);
    if (length > most_length_) return std::nullopt;
    if (!has_two_pairings_) return one + other;
    Word code = length;
    unsigned shift = length_bits_;
    // With no end left, one meeting vertex stands in for both ends of a path.
    const Slots start = ends_ == 0 ? meeting_ & -meeting_ : 0;
    const Slots inner = meeting_ ^ start;
    Slots passed = 0;
    for (Slots left = ends_ | start; left != 0; shift += Rules::bits_per_pair) {
      const auto first = static_cast<unsigned>(std::countr_zero(left));
      unsigned side = others_ >> first & 1U;
      unsigned last = (*mates[side])[first];
      for (; (inner >> last & 1U) != 0; last = (*mates[side ^= 1U])[last]) passed |= 1U << last;
      left &= (left - 1) & ~(1U << last);
      code |= Word{last} << shift;
    }
    if (passed != inner) return std::nullopt;
    return ends_ == 0 ? length : code;
  }

 private:
  unsigned length_bits_;
  Word length_mask_;
  Word most_length_;
  Slots others_;
  Slots meeting_;
  Slots ends_;
  bool has_two_pairings_;
};

void unpack_all(const Rules& rules, const Block& block, std::pmr::vector<Mates>& mates) {
  if (mates.size() < block.size) mates.resize(block.size);
  for (std::size_t i = 0; i < block.size; ++i)
    unpack(*block.entry(i) >> rules.length_bits(), block.pattern.ends(), mates[i]);
}

/// Calls `visit(i, j, code)` for the entries of two blocks that fit together, until it returns
/// false. `has_x` says whether `mates[0]` holds those of `x` already.
template <class Visit, class AfterRow>
bool for_each_link(const Rules& rules, const Block& x, const Block& y,
                   std::array<std::pmr::vector<Mates>, 2>& mates, bool& has_x, Visit visit,
                   AfterRow after_row) {
  const Linker linker(rules, x.pattern, y.pattern);
  if (linker.needs_mates()) {
    if (!std::exchange(has_x, true)) unpack_all(rules, x, mates[0]);
    unpack_all(rules, y, mates[1]);
  }
  const std::size_t step = linker.needs_mates() ? 1 : 0;
  for (std::size_t j = 0; j < y.size; ++j) {
    for (std::size_t i = 0; i < x.size; ++i) {
      const auto code = linker.link(*x.entry(i), *y.entry(j),
                                    {mates[0].data() + step * i, mates[1].data() + step * j});
      if (code && !visit(i, j, *code)) return false;
    }
    after_row();
  }
  return true;
}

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
  const double entries = static_cast<double>(entries_in(larger_.blocks));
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
  if (((one.full() & (other.low | other.high)) | (other.full() & one.low)) != 0)
    return std::nullopt;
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
  return border_.admits(both) ? std::optional(both) : std::nullopt;
}

/// Returns the work that `spend` has not heard of.
std::size_t Join::add_products(const Block& x, TableBuilder& builder, const Spend& spend) const {
  const Pattern key = key_wanted_by(x.pattern);
  const Blocks partners = smaller_.find(key);
  std::size_t work = 1 + partners.size() / 8;
  bool has_x = false;
  for (const Block& y : partners) {
    const auto pattern = key_of(y.pattern) == key ? joined(x.pattern, y.pattern) : std::nullopt;
    if (!pattern) continue;
    const std::uint32_t block = builder.block_for(*pattern);
    const auto add = [&](std::size_t i, std::size_t j, Word code) {
      builder.add(block, code, {x.entry(i) + 1, x.limbs}, {y.entry(j) + 1, y.limbs});
      return true;
    };
    const std::size_t row_work = std::size_t{x.size} * (1 + std::size_t{x.limbs} * y.limbs / 16);
    (void)for_each_link(rules_, x, y, builder.mates, has_x, add, [&] {
      if ((work += row_work) >= work_between_reports) spend(std::exchange(work, 0));
    });
  }
  return work;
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
    builder.begin_batch(2 * batch.size(), 2 * entries_in(batch),
                        rules_.counts ? most_limbs(batch) + smaller_limbs_ + 1 : 0);
    for (const Block& x : batch) {
      if ((work += add_products(x, builder, spend)) >= work_between_reports)
        spend(std::exchange(work, 0));
    }
    work += builder.end_batch(rules_);
  }
  constexpr std::size_t work_of_any_part = 20;
  spend(work + work_of_any_part);
  return builder.end_table();
}

std::array<Cursor, 2> Join::split(Cursor cursor, const Spend& spend) const {
  std::array<std::pmr::vector<Mates>, 2> mates;
  std::array<Cursor, 2> halves;
  for (const Block& x : larger_.find(cursor.pattern.within(own_))) {
    const Pattern key = key_wanted_by(x.pattern);
    bool has_x = false;
    for (const Block& y : smaller_.find(key)) {
      if (key_of(y.pattern) != key || joined(x.pattern, y.pattern) != cursor.pattern) continue;
      const auto goes_on = [&](std::size_t i, std::size_t j, Word code) {
        if (code != cursor.code) return true;
        const mpz_class y_count = y.count(j);
        if (const mpz_class both = x.count(i) * y_count; cursor.number >= both) {
          cursor.number -= both;
          return true;
        }
        halves = {Cursor{x.pattern, *x.entry(i), cursor.number / y_count},
                  Cursor{y.pattern, *y.entry(j), cursor.number % y_count}};
        return false;
      };
      if (for_each_link(rules_, x, y, mates, has_x, goes_on, [&] { spend(x.size); })) continue;
      if (is_swapped_) std::swap(halves[0], halves[1]);
      return halves;
    }
  }
  throw std::logic_error("a count of a join tree is more than the sum of its products");
}

}  // namespace destrier::kernels::tree
