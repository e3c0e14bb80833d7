#include "enumerate/induced/patching/pattern.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <unordered_set>

namespace destrier::enumerate::induced {
namespace {

constexpr int largest_block = 12;

/// Rows down and columns across.
using Leaps = std::vector<std::pair<std::int64_t, std::int64_t>>;

std::int64_t remainder_of(std::int64_t number, int divisor) {
  return (number % divisor + divisor) % divisor;
}

unsigned bit_at(const Pattern& block, std::int64_t row, std::int64_t column) {
  const std::int64_t own_row = remainder_of(row, block.rows);
  const std::int64_t course = (row - own_row) / block.rows;
  return 1U << (own_row * block.columns +
                remainder_of(column - course * block.shift, block.columns));
}

/// Those of the square that has the most, and is nearest the middle so that none wraps.
Leaps leaps_of(const Graph& graph) {
  const Board board = *graph.board();
  std::tuple<std::size_t, std::int64_t, Vertex> best{0, 0, 0};
  for (Vertex v = 0; v < graph.vertex_count(); ++v) {
    const Square square = graph.square(v);
    const std::int64_t distance = std::abs(2 * std::int64_t{square.row} - board.rows) +
                                  std::abs(2 * std::int64_t{square.column} - board.columns);
    best = std::max(best, {graph.neighbours(v).size(), -distance, v});
  }
  const Square from = graph.square(std::get<2>(best));
  Leaps leaps;
  for (const Vertex w : graph.neighbours(std::get<2>(best))) {
    const Square to = graph.square(w);
    leaps.emplace_back(std::int64_t{to.row} - from.row, std::int64_t{to.column} - from.column);
  }
  return leaps;
}

/// Each way to choose squares of the block, with its first.
void add_patterns(Pattern block, const Leaps& leaps, std::vector<Pattern>& patterns) {
  const auto size = static_cast<unsigned>(block.rows * block.columns);
  std::vector<std::vector<unsigned>> targets(size);
  for (unsigned i = 0; i < size; ++i) {
    for (const auto& [down, across] : leaps) {
      const std::int64_t square = i;
      targets[i].push_back(
          bit_at(block, square / block.columns + down, square % block.columns + across));
    }
  }
  const auto is_chosen = [&](unsigned bit) { return (block.chosen & bit) != 0; };
  for (block.chosen = 1; block.chosen < 1U << size; block.chosen += 2) {
    unsigned i = 0;
    while (i < size && (!is_chosen(1U << i) || std::ranges::count_if(targets[i], is_chosen) == 2))
      ++i;
    if (i == size) patterns.push_back(block);
  }
}

}  // namespace

bool Pattern::contains(std::int64_t row, std::int64_t column) const {
  return (chosen & bit_at(*this, row, column)) != 0;
}

std::vector<Pattern> dense_patterns(const Graph& graph) {
  const Leaps leaps = leaps_of(graph);
  std::vector<Pattern> patterns;
  for (int size = 1; size <= largest_block; ++size) {
    for (int rows = 1; rows <= size; ++rows) {
      for (int shift = 0; size % rows == 0 && shift < size / rows; ++shift)
        add_patterns({rows, size / rows, shift}, leaps, patterns);
    }
  }
  constexpr int side = 2 * largest_block;
  std::unordered_set<std::bitset<std::size_t{side} * side>> samples;
  std::erase_if(patterns, [&](const Pattern& pattern) {
    std::bitset<std::size_t{side} * side> sample;
    for (int i = 0; i < side * side; ++i)
      sample[static_cast<std::size_t>(i)] = pattern.contains(i / side, i % side);
    return !samples.insert(sample).second;
  });
  std::ranges::stable_sort(patterns, std::greater<>(), [](const Pattern& pattern) {
    return std::popcount(pattern.chosen) / static_cast<double>(pattern.rows * pattern.columns);
  });
  return patterns;
}

}  // namespace destrier::enumerate::induced
