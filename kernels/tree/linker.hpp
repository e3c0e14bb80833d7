#pragma once

// Links the entries of two blocks. Following fragments is a chain of branches that no processor
// predicts, but few ends interleave in only a few thousand ways, so those results are remembered.

#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "kernels/too_many_ends.hpp"
#include "kernels/tree/rules.hpp"

namespace destrier::kernels::tree {

struct PortableBits {
  /// The bits at the places of `mask`, side by side.
  static Slots extract(Slots bits, Slots mask) {
    Slots packed = 0;
    for (unsigned place = 0; mask != 0; mask &= mask - 1, ++place)
      packed |= (bits >> std::countr_zero(mask) & 1U) << place;
    return packed;
  }
};

#ifdef __x86_64__
struct Bmi2Bits {
  [[gnu::target("bmi2")]] static Slots extract(Slots bits, Slots mask) {
    return _pext_u32(bits, mask);
  }
};
#else
using Bmi2Bits = PortableBits;
#endif

/// For one thread.
class Linker {
 public:
  explicit Linker(std::pmr::memory_resource& memory)
      : known_(least_known, &memory), mates_(&memory) {}

  /// Calls `visit(i, j, code)` for the entries that fit together, and `after_row()` for each of
  /// `y`. They do not if they are too long together, or close a cycle that is not all there is.
  template <class Bits, class Visit, class AfterRow>
  void for_each_link(const Rules& rules, const Block& x, const Block& y, Visit visit,
                     AfterRow after_row) {
    const unsigned length_bits = rules.length_bits();
    const Word length_mask = rules.length_mask();
    const Word most_length = rules.most_length;
    const auto for_each_pair = [&](auto before_row, auto link) {
      for (std::size_t j = 0; j < y.size; ++j, after_row()) {
        const Word other = *y.entry(j);
        before_row(other >> length_bits);
        for (std::size_t i = 0; i < x.size; ++i) {
          const Word one = *x.entry(i);
          const Word length = (one & length_mask) + (other & length_mask);
          const Word pairing = link(i, one >> length_bits, other >> length_bits);
          if (length <= most_length && pairing != short_cycle)
            visit(i, j, pairing << length_bits | length);
        }
      }
    };
    const std::array ends{x.pattern.ends(), y.pattern.ends()};
    const auto no_preparation = [](Word /*pairing*/) {};
    if (!rules.has_pairings() || ends[0] == 0 || ends[1] == 0)
      return for_each_pair(no_preparation,
                           [](std::size_t, Word one, Word other) { return one | other; });

    if (std::popcount(ends[0]) + std::popcount(ends[1]) <= most_known_ends) {
      const Word shape = Word{Bits::extract(ends[0], ends[0] | ends[1])} << most_known_ends |
                         Bits::extract(ends[1], ends[0] | ends[1]);
      return for_each_pair(no_preparation, [&](std::size_t, Word one, Word other) {
        return recall((shape << known_code_bits | one) << known_code_bits | other);
      });
    }
    if (bits_for_pairs[static_cast<unsigned>(std::popcount(ends[0] ^ ends[1])) / 2] + length_bits >=
        64)
      throw TooManyEnds();
    if (unpacked_ != x.words) unpack_all(x, length_bits);
    Mates row{};
    for_each_pair([&](Word pairing) { unpack(pairing, ends[1], row); },
                  [&](std::size_t i, Word, Word) {
                    return linked(ends, {&mates_[i], &row});
                  });
  }

  /// Before the blocks of another join, which may lie where the last ones did.
  void forget_blocks() { unpacked_ = nullptr; }

 private:
  /// Of both blocks together.
  static constexpr int most_known_ends = 12;
  static constexpr unsigned known_code_bits = bits_for_pairs[most_known_ends / 2 - 1];
  static constexpr unsigned result_bits = bits_for_pairs[most_known_ends / 2];
  static_assert(2 * (most_known_ends + known_code_bits) + result_bits <= 64);
  static constexpr std::size_t least_known = 64;

  [[nodiscard]] Word recall(Word key) {
    const Word known = known_[place_of(key)];
    const auto result =
        static_cast<std::uint16_t>(known >> result_bits == key ? known : learn(key));
    return result == static_cast<std::uint16_t>(short_cycle) ? short_cycle : result;
  }
  [[nodiscard]] std::size_t place_of(Word key) const {
    return key * 0x9e37'79b9'7f4a'7c15 >> shift_;
  }
  Word learn(Word key);
  void unpack_all(const Block& block, unsigned length_bits);

  /// Each is a key and its result. A newer one takes the place of an older.
  std::pmr::vector<Word> known_;
  unsigned shift_ = 65 - std::bit_width(least_known);
  std::size_t learnt_ = 0;
  std::pmr::vector<Mates> mates_;
  /// The entries that those are of.
  const Word* unpacked_ = nullptr;
};

}  // namespace destrier::kernels::tree
