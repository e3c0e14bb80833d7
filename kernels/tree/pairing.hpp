#pragma once

// Which ends belong together, as a code. The first end's mate is named by its rank among the other
// ends, and so on for those that are left. So a code says nothing of slots, and two ends have code
// 0.

#include <array>

#include "kernels/tree/table.hpp"

namespace destrier::kernels::tree {

/// For each end, the slot of the other end of its fragment.
using Mates = std::array<std::uint8_t, 32>;

/// For the mate of the first of so many ends.
[[nodiscard]] constexpr unsigned bits_for_mate(unsigned ends) {
  return std::bit_width(ends - 2);
}

/// For a whole pairing, by the number of its pairs.
inline constexpr auto bits_for_pairs = [] {
  std::array<unsigned, 17> bits{};
  for (unsigned pairs = 1; pairs < bits.size(); ++pairs)
    bits.at(pairs) = bits.at(pairs - 1) + bits_for_mate(2 * pairs);
  return bits;
}();

inline void unpack(Word pairing, Slots ends, Mates& mates) {
  for (auto left = static_cast<unsigned>(std::popcount(ends)); left > 0; left -= 2) {
    const auto end = static_cast<std::uint8_t>(std::countr_zero(ends));
    Slots later = ends &= ends - 1;
    for (Word rank = pairing % (1U << bits_for_mate(left)); rank > 0; --rank) later &= later - 1;
    const auto mate = static_cast<std::uint8_t>(std::countr_zero(later));
    mates[end % mates.size()] = mate;
    mates[mate % mates.size()] = end;
    ends ^= Slots{1} << mate;
    pairing >>= bits_for_mate(left);
  }
}

/// No pairing has this code.
inline constexpr Word short_cycle = ~Word{0};

/// The pairing of the ends that are left when two sides' fragments are linked at those they share,
/// or `short_cycle` if they close a cycle that is not all there is.
[[nodiscard]] inline Word linked(std::array<Slots, 2> ends, std::array<const Mates*, 2> mates) {
  const Slots meeting = ends[0] & ends[1];
  const Slots outer = ends[0] ^ ends[1];
  // With no end left, one meeting vertex stands in for both ends of a path.
  const Slots start = outer == 0 ? meeting & -meeting : 0;
  const Slots inner = meeting ^ start;
  Word pairing = 0;
  unsigned shift = 0;
  Slots passed = 0;
  for (Slots left = outer | start; left != 0;) {
    const auto first = static_cast<unsigned>(std::countr_zero(left));
    unsigned side = ends[1] >> first & 1U;
    unsigned last = (*mates[side])[first];
    for (; (inner >> last & 1U) != 0; last = (*mates[side ^= 1U])[last]) passed |= 1U << last;
    const auto count = static_cast<unsigned>(std::popcount(left));
    left &= left - 1;
    pairing |= static_cast<Word>(std::popcount(left & ((1U << last) - 1))) << shift;
    shift += bits_for_mate(count);
    left &= ~(1U << last);
  }
  return passed == inner ? pairing : short_cycle;
}

}  // namespace destrier::kernels::tree
