#pragma once

// A clique holds few vertices of a trivial tour, so a cover by cliques bounds its length.

#include <vector>

#include "kernels/bitset.hpp"

namespace destrier::kernels {

/// Cliques that share no edge, such as a rider's lines, with each vertex on equally many.
///
/// A line holds at most two vertices of an induced path, and then one of its edges. So k vertices,
/// each on c lines, with at most k - 1 edges, lie on at least ck - (k - 1) different lines.
class LineCover {
 public:
  explicit LineCover(const Graph& graph);

  /// Whether the lines are so few that counting them is worth the time.
  [[nodiscard]] bool is_useful() const { return !lines_of_.empty(); }

  /// Of all vertices, or of some.
  [[nodiscard]] std::size_t most_on_a_path() const { return most_by_lines_[line_count_]; }
  template <unsigned Width>
  [[nodiscard]] std::size_t most_on_a_path(const Bitset<Width>& vertices) const {
    constexpr std::size_t word_bytes = Bitset<Width>::word_bits / 8;
    Lines lines{};
    for (unsigned i = 0; i < Bitset<Width>::word_count && i * word_bytes < lines_of_.size(); ++i) {
      for (unsigned byte = 0; byte < word_bytes; ++byte)
        lines |= lines_of_[i * word_bytes + byte][vertices.word(i) >> 8 * byte & 0xffU];
    }
    return most_by_lines_[static_cast<unsigned>(std::popcount(lines[0]) + std::popcount(lines[1]))];
  }

 private:
  static constexpr unsigned most_lines = 128;
  /// A set of them, in one register.
  using Lines [[gnu::vector_size(most_lines / 8)]] = std::uint64_t;

  unsigned line_count_ = 0;
  /// For each byte of a set of vertices. A loop over the members would mispredict.
  std::vector<std::array<Lines, 256>> lines_of_;
  std::array<std::uint8_t, most_lines + 1> most_by_lines_{};
};

}  // namespace destrier::kernels
