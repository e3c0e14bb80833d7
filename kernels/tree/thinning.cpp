#include "kernels/tree/thinning.hpp"

#include <algorithm>

namespace destrier::kernels::tree {
namespace {

std::size_t keep_longest(const Rules& rules, std::span<const Word*> entries) {
  std::ranges::sort(entries, std::greater(), [](const Word* entry) { return *entry; });
  std::size_t kept = 0;
  Word longest = *entries[0];
  for (const Word* const entry : entries) {
    if ((longest ^ *entry) > rules.length_mask()) longest = *entry;
    if (longest - *entry <= *rules.slack) entries[kept++] = entry;
  }
  return kept;
}

/// The rank-based reduction of Bodlaender, Cygan, Kratsch and Nederlof. A pairing's *row* says with
/// which other pairings it closes one cycle. If a row is a sum of others modulo 2, whatever closes
/// with it closes with one of those, so it can go. Cygan, Kratsch and Nederlof showed that
/// 2^(k/2-1) pairings of k ends span all columns: those that join the first end to one of the next
/// two, the other of these to one of the next two, and so on.
class RowBasis {
 public:
  explicit RowBasis(Slots ends)
      : ends_(ends),
        columns_(std::size_t{1} << (std::popcount(ends) / 2 - 1)),
        words_((columns_ + 63) / 64),
        rows_(columns_ * words_),
        row_(words_) {}

  [[nodiscard]] bool is_full() const { return rank_ == columns_; }

  /// Returns whether the pairing's row is no sum of the earlier ones.
  bool add(Word pairing, std::size_t& work) {
    std::ranges::fill(row_, 0);
    unpack(pairing, ends_, mates_);
    fill_row(static_cast<std::uint8_t>(std::countr_zero(ends_)), ends_ & (ends_ - 1), 0);
    work += 1 + columns_ / 8;
    for (std::size_t word = 0; word < words_; ++word) {
      while (row_[word] != 0) {
        const auto column = 64 * word + static_cast<unsigned>(std::countr_zero(row_[word]));
        Word* const pivot = &rows_[column * words_];
        if (pivot[word] == 0) {
          std::ranges::copy(row_, pivot);
          ++rank_;
          return true;
        }
        for (std::size_t i = word; i < words_; ++i) row_[i] ^= pivot[i];
      }
      work += (words_ - word) / 2;
    }
    return false;
  }

 private:
  void fill_row(std::uint8_t open_end, Slots rest, std::size_t column) {
    if (std::has_single_bit(rest)) {
      row_[column / 64] |= Word{1} << column % 64;
      return;
    }
    std::array<std::uint8_t, 2> next{};
    for (std::uint8_t& end : next) {
      end = static_cast<std::uint8_t>(std::countr_zero(rest));
      rest &= rest - 1;
    }
    for (const unsigned side : {0U, 1U}) {
      const std::uint8_t one = mates_[open_end];
      const std::uint8_t other = mates_[next.at(side)];
      if (other == open_end) continue;
      mates_[one] = other;
      mates_[other] = one;
      fill_row(next.at(1 - side), rest, 2 * column + side);
      mates_[one] = open_end;
      mates_[other] = next.at(side);
    }
  }

  Slots ends_;
  std::size_t columns_;
  std::size_t words_;
  /// By the first column that each has.
  std::vector<Word> rows_;
  std::vector<Word> row_;
  std::size_t rank_ = 0;
  Mates mates_{};
};

std::size_t keep_representatives(Slots ends, std::span<const Word*> entries, std::size_t& work) {
  // Fewer entries than columns may well all be needed.
  const int pairs = std::popcount(ends) / 2;
  if (pairs < 2 || entries.size() <= std::size_t{1} << (pairs - 1)) return entries.size();
  RowBasis basis(ends);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < entries.size() && !basis.is_full(); ++i) {
    if (basis.add(*entries[i], work)) entries[kept++] = entries[i];
  }
  return kept;
}

}  // namespace

std::size_t thin(const Rules& rules, Pattern pattern, std::span<const Word*> entries,
                 std::size_t& work) {
  return rules.slack ? keep_longest(rules, entries)
                     : keep_representatives(pattern.ends(), entries, work);
}

}  // namespace destrier::kernels::tree
