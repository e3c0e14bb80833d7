#pragma once

// Adds up the products of a join, a batch of patterns at a time, so that its hash tables stay in
// cache.

#include "kernels/tree/rules.hpp"

namespace destrier::kernels::tree {

/// Numbers keys in the order of their arrival. The caller keeps the keys.
class Numbering {
 public:
  explicit Numbering(std::pmr::memory_resource& memory) : cells_(&memory) {}

  [[nodiscard]] std::uint32_t size() const { return size_; }

  void clear(std::size_t expected) {
    size_ = 0;
    resize(std::bit_ceil(2 * expected + 8));
  }

  /// A new key gets the number that `size()` had, and must be stored before the next call.
  template <class IsKey, class HashOf>
  std::uint32_t number_of(Word hash, IsKey is_key, HashOf hash_at) {
    if (2 * std::size_t{size_} >= cells_.size()) grow(hash_at);
    std::uint32_t& cell = find(hash, is_key);
    if (cell == vacant) cell = size_++;
    return cell;
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  void resize(std::size_t cells) {
    if (cells > vacant) throw std::bad_alloc();
    cells_.assign(cells, vacant);
    shift_ = static_cast<unsigned>(std::countl_zero(cells)) + 1;
  }

  template <class IsKey>
  std::uint32_t& find(Word hash, IsKey is_key) {
    std::size_t place = hash >> shift_;
    while (cells_[place] != vacant && !is_key(cells_[place]))
      place = (place + 1) & (cells_.size() - 1);
    return cells_[place];
  }

  template <class HashOf>
  [[gnu::noinline]] void grow(HashOf hash_at) {
    resize(4 * cells_.size());
    for (std::uint32_t number = 0; number < size_; ++number)
      find(hash_at(number), [](std::uint32_t /*other*/) { return false; }) = number;
  }

  std::pmr::vector<std::uint32_t> cells_;
  unsigned shift_ = 0;
  std::uint32_t size_ = 0;
};

/// For one thread.
class TableBuilder {
 public:
  explicit TableBuilder(std::pmr::memory_resource& memory);

  /// Drops whatever an unfinished table has left.
  void begin_table();
  /// No sum of the batch may need more than `limbs`.
  void begin_batch(std::size_t expected_blocks, std::size_t expected_entries, std::uint32_t limbs);

  [[nodiscard]] std::uint32_t block_for(Pattern pattern) {
    const std::uint32_t block = block_numbers_.number_of(
        hash_of(pattern.word()), [&](std::uint32_t known) { return patterns_[known] == pattern; },
        [&](std::uint32_t known) { return hash_of(patterns_[known].word()); });
    if (block == patterns_.size()) patterns_.push_back(pattern);
    return block;
  }

  /// Adds the product of two counts to an entry.
  void add(std::uint32_t block, Word code, std::span<const Word> one, std::span<const Word> other) {
    Word* const sum = entry_for(block, code) + key_words;
    if (limbs_ == 0) return;
    if (limbs_ > 3) return add_long_product(sum, one, other);
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{one[0]} * other[0];
    const Wide low = (Wide{sum[1]} << 64U | sum[0]) + product;
    sum[0] = static_cast<Word>(low);
    sum[1] = static_cast<Word>(low >> 64U);
    sum[2] += low < product ? 1 : 0;
  }

  /// Returns the work that it took.
  std::size_t end_batch(const Rules& rules);
  [[nodiscard]] Table end_table() { return {blocks_, words_, memory_}; }

  /// Room to unpack the entries of two blocks.
  std::array<std::pmr::vector<Mates>, 2> mates;

 private:
  /// An entry is its code, its block, and its sum.
  static constexpr std::size_t key_words = 2;

  [[nodiscard]] static Word hash_of_key(Word code, Word block) {
    return hash_of(code ^ block << 40U);
  }

  Word* entry_for(std::uint32_t block, Word code) {
    const std::size_t stride = key_words + limbs_;
    const std::uint32_t before = entry_numbers_.size();
    const std::size_t number = entry_numbers_.number_of(
        hash_of_key(code, block),
        [&](std::size_t known) {
          return entries_[known * stride] == code && entries_[known * stride + 1] == block;
        },
        [&](std::size_t known) {
          return hash_of_key(entries_[known * stride], entries_[known * stride + 1]);
        });
    if (number == before) {
      if (entries_.size() < (number + 1) * stride) entries_.resize(2 * (number + 1) * stride);
      entries_[number * stride] = code;
      entries_[number * stride + 1] = block;
    }
    return &entries_[number * stride];
  }

  void add_long_product(Word* sum, std::span<const Word> one, std::span<const Word> other) const;
  void append_block(Pattern pattern, std::span<const Word* const> entries);

  std::pmr::memory_resource& memory_;

  std::uint32_t limbs_ = 0;
  Numbering block_numbers_;
  std::pmr::vector<Pattern> patterns_;
  Numbering entry_numbers_;
  /// Zero past the batch's own.
  std::pmr::vector<Word> entries_;
  std::pmr::vector<std::uint32_t> block_ends_;
  std::pmr::vector<const Word*> by_block_;

  std::pmr::vector<Block> blocks_;
  std::pmr::vector<Word> words_;
};

}  // namespace destrier::kernels::tree
