#pragma once

// What a question asks of the tables of a join tree. One kernel serves them all.

#include <functional>
#include <optional>

#include "graph/trees/boundaries.hpp"
#include "kernels/tree/pairing.hpp"

namespace destrier::kernels::tree {

struct Rules {
  using Pairings = graph::StateModel::Pairings;

  /// With pairings, a solution is one cycle.
  graph::StateModel states{};
  bool counts = true;
  /// Longer partial solutions are dropped.
  std::uint32_t most_length = 0;
  /// If set, so are those that fall short, by more than this, of one that meets the boundary in the
  /// same way. Swapping the two in a solution shows that it falls as far short of the longest.
  std::optional<std::uint32_t> slack{};

  [[nodiscard]] bool has_pairings() const { return states.pairings != Pairings::none; }
  [[nodiscard]] bool thins() const { return slack || states.pairings == Pairings::representatives; }
  [[nodiscard]] unsigned length_bits() const { return std::bit_width(most_length); }
  [[nodiscard]] Word length_mask() const { return (Word{1} << length_bits()) - 1; }
  /// Of a solution, at the root.
  [[nodiscard]] Pattern last_pattern() const { return {has_pairings() ? Pattern::closed : 0, 0}; }
};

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
