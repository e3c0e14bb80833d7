#pragma once

// Sets of vertices in a fixed number of words.

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "destrier/graph.hpp"

namespace destrier::kernels {

/// A set of the vertices below `Width`. std::bitset cannot find or walk its members.
template <unsigned Width>
class Bitset {
 public:
  using Word = std::conditional_t<Width <= 32, std::uint32_t, std::uint64_t>;
  static constexpr unsigned word_bits = 8 * sizeof(Word);
  static constexpr unsigned word_count = Width / word_bits;
  static_assert(Width % word_bits == 0);

  [[nodiscard]] static Bitset of(Vertex vertex) {
    Bitset single;
    single.insert(vertex);
    return single;
  }

  template <class Vertices>
  [[nodiscard]] static Bitset of_all(const Vertices& vertices) {
    Bitset set;
    for (const Vertex vertex : vertices) set.insert(vertex);
    return set;
  }

  [[nodiscard]] Word word(unsigned index) const { return words_[index]; }
  void set_word(unsigned index, Word word) { words_[index] = word; }

  [[nodiscard]] bool contains(Vertex vertex) const {
    return (words_[word_of(vertex)] & bit_of(vertex)) != 0;
  }
  void insert(Vertex vertex) {
    change(vertex, [](Word word, Word bit) { return word | bit; });
  }
  void erase(Vertex vertex) {
    change(vertex, [](Word word, Word bit) { return word & ~bit; });
  }
  void toggle(Vertex vertex) {
    change(vertex, [](Word word, Word bit) { return word ^ bit; });
  }

  [[nodiscard]] bool empty() const {
    Word any = 0;
    for (const Word word : words_) any |= word;
    return any == 0;
  }

  [[nodiscard]] unsigned size() const {
    int members = 0;
    for (const Word word : words_) members += std::popcount(word);
    return static_cast<unsigned>(members);
  }

  /// How many members are less than `vertex`.
  [[nodiscard]] unsigned rank(Vertex vertex) const {
    int members = std::popcount(words_[word_of(vertex)] & (bit_of(vertex) - 1));
    for (unsigned i = 0; i < word_of(vertex); ++i) members += std::popcount(words_[i]);
    return static_cast<unsigned>(members);
  }

  /// The least member of a set that is not empty.
  [[nodiscard]] Vertex first() const {
    unsigned i = 0;
    while (i + 1 < word_count && words_[i] == 0) ++i;
    return i * word_bits + static_cast<Vertex>(std::countr_zero(words_[i]));
  }

  /// The greatest member of a set that is not empty.
  [[nodiscard]] Vertex last() const {
    unsigned i = word_count - 1;
    while (i > 0 && words_[i] == 0) --i;
    return (i + 1) * word_bits - 1 - static_cast<Vertex>(std::countl_zero(words_[i]));
  }

  /// The least member alone, if there is one.
  [[nodiscard]] Bitset only_first() const {
    Bitset single;
    Word any = 0;
    for (unsigned i = 0; i < word_count; any |= words_[i++]) {
      single.words_[i] = any == 0 ? words_[i] & (0 - words_[i]) : 0;
    }
    return single;
  }

  /// With each member one less.
  [[nodiscard]] Bitset shifted_down() const {
    Bitset shifted;
    for (unsigned i = 0; i < word_count; ++i) {
      shifted.words_[i] = words_[i] >> 1U;
      if (i + 1 < word_count) shifted.words_[i] |= words_[i + 1] << (word_bits - 1);
    }
    return shifted;
  }

  Vertex pop_first() {
    const Vertex vertex = first();
    if constexpr (word_count == 1) {
      words_[0] &= words_[0] - 1;
    } else {
      erase(vertex);
    }
    return vertex;
  }

  /// Visits the members in increasing order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (unsigned i = 0; i < word_count; ++i) {
      for (Word rest = words_[i]; rest != 0; rest &= rest - 1) {
        visit(i * word_bits + static_cast<Vertex>(std::countr_zero(rest)));
      }
    }
  }

  Bitset& operator&=(const Bitset& other) {
    for (unsigned i = 0; i < word_count; ++i) words_[i] &= other.words_[i];
    return *this;
  }
  Bitset& operator|=(const Bitset& other) {
    for (unsigned i = 0; i < word_count; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  Bitset& operator-=(const Bitset& other) {
    for (unsigned i = 0; i < word_count; ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  bool operator==(const Bitset&) const = default;
  /// In some fixed order.
  bool operator<(const Bitset& other) const { return words_ < other.words_; }
  friend Bitset operator&(Bitset left, const Bitset& right) { return left &= right; }
  friend Bitset operator|(Bitset left, const Bitset& right) { return left |= right; }
  friend Bitset operator-(Bitset left, const Bitset& right) { return left -= right; }

 private:
  static unsigned word_of(Vertex vertex) { return word_count == 1 ? 0 : vertex / word_bits; }
  static Word bit_of(Vertex vertex) { return Word{1} << (vertex % word_bits); }

  template <class Operation>
  void change(Vertex vertex, Operation operation) {
    if constexpr (word_count <= 2) {
      // Touching every word keeps a short set in registers; indexing would send it through memory.
      for (unsigned i = 0; i < word_count; ++i) {
        words_[i] = operation(words_[i], i == word_of(vertex) ? bit_of(vertex) : 0);
      }
    } else {
      words_[word_of(vertex)] = operation(words_[word_of(vertex)], bit_of(vertex));
    }
  }

  std::array<Word, word_count> words_{};
};

}  // namespace destrier::kernels
