#pragma once

// Adds up the products of a join, a batch of patterns at a time, so that its hash tables stay in
// cache.

#include <algorithm>

#include "kernels/tree/linker.hpp"

namespace destrier::kernels::tree {

/// A hash table of numbers. The caller keeps the keys.
class Numbering {
 public:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  explicit Numbering(std::pmr::memory_resource& memory) : cells_(&memory) {}

  void clear(std::size_t expected) {
    size_ = 0;
    resize(std::bit_ceil(2 * expected + 8));
  }

  /// A new key gets the number `next`, and must be stored before the next call.
  template <class IsKey, class HashOf>
  std::uint32_t number_of(Word hash, std::uint32_t next, IsKey is_key, HashOf hash_at) {
    if (2 * size_ >= cells_.size()) grow(hash_at);
    std::uint32_t& cell = find(hash, is_key);
    if (cell != vacant) return cell;
    ++size_;
    return cell = next;
  }

 private:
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
    const std::pmr::vector<std::uint32_t> old = std::move(cells_);
    resize(4 * old.size());
    for (const std::uint32_t number : old) {
      if (number != vacant)
        find(hash_at(number), [](std::uint32_t /*other*/) { return false; }) = number;
    }
  }

  std::pmr::vector<std::uint32_t> cells_;
  unsigned shift_ = 0;
  std::size_t size_ = 0;
};

/// For one thread.
class TableBuilder {
 public:
  explicit TableBuilder(std::pmr::memory_resource& memory);

  /// Drops whatever an unfinished table has left.
  void begin_table();
  /// No sum of the batch may need more than `limbs`. `rules` must last until its end.
  void begin_batch(const Rules& rules, std::size_t expected_blocks, std::uint32_t limbs);

  /// Where the products of two blocks go. It lasts until the next call of `target_for`.
  struct Target {
    std::uint32_t block;
    /// Where a pattern has few codes, the number of each one's entry. Otherwise null.
    std::uint32_t* numbers;
  };

  [[nodiscard]] Target target_for(Pattern pattern) {
    const auto next = static_cast<std::uint32_t>(heads_.size());
    const std::uint32_t block = block_numbers_.number_of(
        hash_of(pattern.word()), next,
        [&](std::uint32_t known) { return heads_[known].pattern == pattern; },
        [&](std::uint32_t known) { return hash_of(heads_[known].pattern.word()); });
    if (block == next) add_head(pattern);
    make_room(few_codes);
    const std::size_t start = heads_[block].first_number;
    return {block, start == hashed ? nullptr : &numbers_[start]};
  }

  /// Adds the product of two counts to an entry.
  void add(Target target, Word code, std::span<const Word> one, std::span<const Word> other) {
    const std::uint32_t limbs = limbs_;
    const std::size_t number = target.numbers != nullptr ? number_in(target.numbers[code])
                                                         : hashed_number(target.block, code);
    // Whether an entry is new cannot be foreseen, so each is treated as if it were.
    Word* const entry = &entries_[number * (key_words + limbs)];
    entry[0] = code;
    entry[1] = target.block;
    Word* const sum = entry + key_words;
    if (limbs == 0) return;
    if (limbs > 3) return add_long_product(sum, one, other);
    __extension__ using Wide = unsigned __int128;
    const Wide product = Wide{one[0]} * other[0];
    const Wide low = (Wide{sum[1]} << 64U | sum[0]) + product;
    sum[0] = static_cast<Word>(low);
    sum[1] = static_cast<Word>(low >> 64U);
    sum[2] += low < product ? 1 : 0;
  }

  /// Returns the work that it took.
  std::size_t end_batch();
  [[nodiscard]] Table end_table() {
    return {blocks_, std::span(words_).first(word_count_), memory_};
  }

  Linker linker;

 private:
  /// An entry is its code, its block, and its sum.
  static constexpr std::size_t key_words = 2;
  static constexpr std::size_t few_codes = 256;
  static constexpr std::size_t hashed = ~std::size_t{0};

  struct Head {
    Pattern pattern;
    /// Among `numbers_`, or `hashed`.
    std::size_t first_number;
  };

  [[nodiscard]] static Word hash_of_key(Word code, Word block) {
    return hash_of(code ^ block << 40U);
  }

  void add_head(Pattern pattern) {
    const auto pairs = static_cast<unsigned>(std::popcount(pattern.ends())) / 2;
    const unsigned bits =
        rules_->length_bits() + (rules_->has_pairings() ? bits_for_pairs[pairs] : 0);
    const bool has_few = bits <= std::bit_width(few_codes - 1);
    heads_.push_back({pattern, has_few ? number_count_ : hashed});
    number_count_ += has_few ? std::size_t{1} << bits : 0;
    if (number_count_ > numbers_.size()) numbers_.resize(2 * number_count_, Numbering::vacant);
  }

  void make_room(std::size_t more_entries) {
    const std::size_t words = (entry_count_ + more_entries) * (key_words + limbs_);
    if (entries_.size() >= words) return;
    if (entry_count_ > Numbering::vacant / 2) throw std::bad_alloc();
    entries_.resize(words + words / 2);
  }

  std::uint32_t number_in(std::uint32_t& cell) {
    const std::uint32_t known = cell;
    const std::uint32_t number = std::min(known, entry_count_);
    entry_count_ += known == Numbering::vacant ? 1 : 0;
    return cell = number;
  }

  std::uint32_t hashed_number(std::uint32_t block, Word code) {
    const std::size_t stride = key_words + limbs_;
    make_room(1);
    const std::uint32_t number = entry_numbers_.number_of(
        hash_of_key(code, block), entry_count_,
        [&](std::size_t known) {
          return entries_[known * stride] == code && entries_[known * stride + 1] == block;
        },
        [&](std::size_t known) {
          return hash_of_key(entries_[known * stride], entries_[known * stride + 1]);
        });
    entry_count_ += number == entry_count_ ? 1 : 0;
    return number;
  }

  static void add_long_product(Word* sum, std::span<const Word> one, std::span<const Word> other);
  void append_block(Pattern pattern, std::span<const Word* const> entries);

  std::pmr::memory_resource& memory_;

  const Rules* rules_ = nullptr;
  std::uint32_t limbs_ = 0;
  Numbering block_numbers_;
  std::pmr::vector<Head> heads_;
  /// Vacant past the batch's own.
  std::pmr::vector<std::uint32_t> numbers_;
  std::size_t number_count_ = 0;
  Numbering entry_numbers_;
  /// Zero past the batch's own.
  std::pmr::vector<Word> entries_;
  std::uint32_t entry_count_ = 0;
  std::pmr::vector<std::uint32_t> block_ends_;
  std::pmr::vector<const Word*> by_block_;

  std::pmr::vector<Block> blocks_;
  std::pmr::vector<Word> words_;
  std::size_t word_count_ = 0;
};

}  // namespace destrier::kernels::tree
