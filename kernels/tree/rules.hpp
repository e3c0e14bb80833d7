#pragma once

// What a question asks of the tables of a join tree. One kernel serves them all.

#include <array>
#include <exception>
#include <functional>
#include <optional>

#include "graph/trees/boundaries.hpp"
#include "kernels/tree/table.hpp"

namespace destrier::kernels::tree {

/// Thrown for a pattern with more ends than a code can pair.
struct TooManyEnds : std::exception {};

/// For each end, the slot of the other end of its fragment.
using Mates = std::array<std::uint8_t, 32>;

struct Rules {
  using Pairings = graph::StateModel::Pairings;
  /// Each end that comes before its mate adds that mate's slot to the code.
  static constexpr unsigned bits_per_pair = 5;

  /// With pairings, a solution is one cycle.
  graph::StateModel states{};
  bool counts = true;
  /// Longer partial solutions are dropped.
  std::uint32_t most_length = 0;
  /// If set, so are those that fall short, by more than this, of one that meets the boundary in the
  /// same way. Swapping the two in a solution shows that it falls as far short of the longest.
  std::optional<std::uint32_t> slack{};

  [[nodiscard]] bool has_pairings() const { return states.pairings != Pairings::none; }
  [[nodiscard]] unsigned length_bits() const { return std::bit_width(most_length); }
  [[nodiscard]] Word length_mask() const { return (Word{1} << length_bits()) - 1; }
  /// Of a solution, at the root.
  [[nodiscard]] Pattern last_pattern() const { return {has_pairings() ? Pattern::closed : 0, 0}; }
};

/// `pairing` is a code without its length.
inline void unpack(Word pairing, Slots ends, Mates& mates) {
  for (; ends != 0; pairing >>= Rules::bits_per_pair) {
    const auto end = static_cast<std::uint8_t>(std::countr_zero(ends));
    const auto mate = static_cast<std::uint8_t>(pairing % (1U << Rules::bits_per_pair));
    mates[end] = mate;
    mates[mate] = end;
    ends &= (ends - 1) & ~(Slots{1} << mate);
  }
}

/// One thing that a solution can do at a link: the roles that this gives its two vertices.
struct Choice {
  Role first = Role::bare;
  Role second = Role::bare;
  /// Whether it is part of a witness.
  bool is_taken = false;
  std::uint32_t length = 0;
  /// The ways to do it; null for 1.
  const mpz_class* ways = nullptr;
};

/// Appends those of a leaf. They differ in length, or in the role of a vertex that has other links.
using ListChoices = std::function<void(graph::JoinTree::Node leaf, std::vector<Choice>&)>;

}  // namespace destrier::kernels::tree
