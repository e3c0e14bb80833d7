#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "kernels/sweep/pairing.hpp"

namespace destrier::kernels {

/// The degree so far, 0, 1 or 2, of each vertex on the frontier, in the two bits of its *slot*.
/// A slot that is not in use holds 0. The ends of fragments are numbered in the order of their
/// slots.
using Pattern = std::uint64_t;

inline constexpr unsigned max_slots = 32;

/// The pattern with degree 1 in one slot.
[[nodiscard]] constexpr Pattern unit(unsigned slot) {
  return Pattern{1} << (2 * slot);
}

/// The slots of degree 1.
[[nodiscard]] constexpr Pattern ends_of(Pattern pattern) {
  return pattern & 0x5555'5555'5555'5555;
}

[[nodiscard]] constexpr unsigned end_count(Pattern pattern) {
  return static_cast<unsigned>(std::popcount(ends_of(pattern)));
}

/// One sweep can carry several counts for each state, in *lanes*. An edge may carry some of them
/// over to other lanes, and drop the rest. No two lanes may go to the same one.
struct LaneMove {
  std::uint16_t from = 0;
  std::uint16_t to = 0;
};
using LaneMap = std::vector<LaneMove>;

/// One way to take a step: it adds no edge, one edge, or two that meet in the vertex that the step
/// finishes. Either way it links at most two slots.
struct Choice {
  /// It applies to the patterns with (pattern & mask) == value.
  Pattern mask = 0;
  Pattern value = 0;
  /// The degree of the finished vertex, and the degrees that the edges add.
  Pattern removed = 0;
  Pattern added = 0;
  /// The units of the linked slots. They are equal if no end changes its slot.
  Pattern first = 0;
  Pattern second = 0;
  /// Empty if each lane stays itself.
  LaneMap lanes{};
  /// For reading a tour back: the numbers of its edges.
  std::vector<std::uint32_t> edges{};

  [[nodiscard]] Pattern source_of(Pattern target) const { return target - added + removed; }

  [[nodiscard]] PairingOp op(Pattern source, Pattern target) const {
    using Kind = PairingOp::Kind;
    const unsigned ends = end_count(source);
    if (first == second) return PairingOp::of(Kind::keep, ends, 0, 0);
    const auto place = [](Pattern pattern, Pattern slot) {
      return end_count(pattern & (slot - 1));
    };
    const bool first_is_end = (source & first) != 0;
    const bool second_is_end = (source & second) != 0;
    const unsigned first_place = place(first_is_end ? source : target, first);
    const unsigned second_place = place(second_is_end ? source : target, second);
    if (first_is_end == second_is_end) {
      return PairingOp::of(first_is_end ? Kind::join : Kind::insert, ends, first_place,
                           second_place);
    }
    if (first_place == second_place) return PairingOp::of(Kind::keep, ends, 0, 0);
    const unsigned from = first_is_end ? first_place : second_place;
    const unsigned to = first_is_end ? second_place : first_place;
    return PairingOp::of(Kind::move, ends, from, to);
  }
};

/// Finishes one vertex, or decides one edge. In each choice `first` is at most `second`.
struct Step {
  std::vector<Choice> choices;

  // What the edges still to come demand of a pattern after the step, since every vertex must end
  // with degree 2: the units of the slots that may not be 0, and the bits that must be set or
  // clear.
  Pattern nonzero = 0;
  Pattern set = 0;
  Pattern clear = 0;
};

}  // namespace destrier::kernels
