#pragma once

// How far one pass of the frontier engine goes, and what it comes to.

#include <functional>
#include <span>
#include <string>

#include "runtime/facts.hpp"

namespace destrier::enumerate::frontier {

/// Some of the solutions: those whose state at one level falls into some of the `buckets`, by its
/// hash. Those that are finished sooner are in bucket 0.
struct Portion {
  static constexpr std::uint64_t buckets = 1U << 16U;

  std::uint64_t level = 0;
  runtime::Range range{0, buckets};

  [[nodiscard]] bool is_all() const { return range.size() == buckets; }
};

/// Half of the solutions, by one bit of their state's hash at some level. Those that are finished
/// sooner are in the first half.
struct Halving {
  std::uint64_t level = 0;
  bool is_second = false;
};

/// A pass that needs more has far too little memory.
inline constexpr std::size_t most_halvings = 16;

struct Settings {
  /// Of a larger layer, a beam keeps the most promising states. Any other pass gives up.
  std::size_t most_states = ~std::size_t{0};
  bool is_beam = false;
  Portion portion{};
  /// A fingerprint of the problem and of the above, by which a long run keeps the pass; or empty.
  std::string name{};
  /// To be given the ordinals along the way to each best solution, until it returns false. That
  /// takes memory for every state of every layer.
  std::function<bool(std::span<const std::uint32_t>)> visit{};
  /// Of the portion, only the solutions that are in all of these.
  std::span<const Halving> halvings{};
};

template <class Findings>
struct Result {
  /// Whether no state was dropped.
  bool is_exact = true;
  Findings findings{};
  /// Over all layers.
  std::uint64_t states = 0;
  /// For the memory limit. Such a result is never kept.
  bool is_too_large = false;
  /// If so, where a halving would help.
  std::uint64_t crowded_level = 0;
};

template <class Findings>
auto stored_fields(Result<Findings>& result) {
  return std::tie(result.is_exact, result.findings, result.states);
}
template <class Findings>
auto stored_fields(const Result<Findings>& result) {
  return std::tie(result.is_exact, result.findings, result.states);
}

}  // namespace destrier::enumerate::frontier
