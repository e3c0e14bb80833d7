#pragma once

// The states of a sweep for trivial tours, and what it looks for.

#include <optional>

#include "kernels/induced/draft.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace destrier::kernels::induced {

/// A symmetry swaps the vertices before `middle` with those from `second` on. Of a tour and its
/// image, one is worth at least as much in the first half as in the second, and so has the *score*
/// 2 first + middle of at least its worth. Only those need be found.
struct Halves {
  Vertex middle = 0;
  Vertex second = 0;
  /// The place after the last neighbour of those before `second`.
  Vertex settled = 0;
  /// As the goal's: up to `second` for lengths, and up to `middle` for coverage.
  std::span<const unsigned> most_from{};
};

class Coverage;
struct Mirrors;

/// Which tours matter: those that are *worth* at least `target`. That is their length, unless there
/// is a `coverage`.
struct Goal {
  unsigned target = 0;
  /// For each place, the most that a tour is worth, going by the rest of the stretch alone.
  std::span<const unsigned> most_from{};
  std::optional<Halves> halves{};
  const Coverage* coverage = nullptr;
  const Mirrors* mirrors = nullptr;
  /// With the score in the key, no state displaces one whose score is better. That is not needed to
  /// find one best tour: a state that gives way to one of more worth is on none, and of two that
  /// are tied, the one with the better score will do.
  bool keys_by_score = true;
};

template <unsigned Width>
struct State {
  Outline<Width> outline;
  /// While the score is open: how much of the length, or of the waste, is in the middle, with twice
  /// that in the second half.
  std::uint16_t tilt : 12;
  std::uint16_t free_terminals : 2;
  std::uint16_t fixed_terminals : 2;
  std::uint16_t worth;
  /// For the driver.
  std::uint32_t tag;

  [[nodiscard]] std::uint64_t extras(bool with_score) const {
    return (with_score ? std::uint64_t{tilt} << 4U : 0) | std::uint64_t{free_terminals} << 2U |
           fixed_terminals;
  }
  [[nodiscard]] bool has_key_of(const State& other, bool with_score) const {
    return outline == other.outline && extras(with_score) == other.extras(with_score);
  }
  [[nodiscard]] std::uint64_t hash(bool with_score) const {
    return XXH3_64bits_withSeed(&outline, sizeof(outline), extras(with_score));
  }
};

/// A state that can still reach the goal, or a finished tour that does.
template <unsigned Width>
struct Child {
  State<Width> state;
  /// Its place among all that `expand` gives.
  std::uint32_t ordinal = 0;
  bool is_tour = false;
  /// Whether this step shows that it outscores its image, so that it stands for both.
  bool outscores_image = false;
};

}  // namespace destrier::kernels::induced
