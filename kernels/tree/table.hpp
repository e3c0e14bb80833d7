#pragma once

// The table of a node of a join tree: the partial solutions below it, by how they meet its
// boundary.
//
// Each vertex of the boundary has a *slot*. A *pattern* gives each a role, and has a *block* of
// entries. An entry is a *code* and a count. The code holds the length so far, and above that which
// ends belong together.

#include <bit>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include <gmpxx.h>

namespace destrier::kernels::tree {

using Word = mp_limb_t;
static_assert(GMP_NUMB_BITS == 64);

/// A set of slots.
using Slots = std::uint32_t;

/// A vertex's degree so far, or that it is set apart: off an induced tour, or under a piece.
enum class Role : std::uint8_t { bare = 0, end = 1, full = 2, apart = 3 };

/// The low and the high bit of each slot's role.
struct Pattern {
  /// In `low`: a cycle is complete.
  static constexpr Slots closed = Slots{1} << 31U;

  Slots low = 0;
  Slots high = 0;

  [[nodiscard]] Slots ends() const { return low & ~high & ~closed; }
  [[nodiscard]] Slots full() const { return high & ~low; }
  [[nodiscard]] Slots apart() const { return low & high; }
  [[nodiscard]] bool is_closed() const { return (low & closed) != 0; }
  [[nodiscard]] Pattern within(Slots slots) const { return {low & slots, high & slots}; }
  [[nodiscard]] Word word() const { return std::bit_cast<Word>(*this); }

  friend bool operator==(Pattern one, Pattern other) { return one.word() == other.word(); }
};

/// Only its high bits are well mixed.
[[nodiscard]] inline Word hash_of(Word word) {
  word *= 0x9e37'79b9'7f4a'7c15;
  return (word ^ word >> 32U) * 0xbf58'476d'1ce4'e5b9;
}

struct Block {
  Pattern pattern;
  const Word* words = nullptr;
  std::uint32_t size = 0;
  /// Of each count; none where only existence matters.
  std::uint32_t limbs = 0;

  [[nodiscard]] const Word* entry(std::size_t index) const { return words + index * (1 + limbs); }
  /// 1 if there are no counts.
  [[nodiscard]] mpz_class count(std::size_t index) const;
};

using Blocks = std::span<const Block>;

/// A pattern may have several blocks.
class Table {
 public:
  /// With no entry at all.
  Table() = default;
  /// A copy of blocks whose entries lie one after another in `words`.
  Table(Blocks blocks, std::span<const Word> words, std::pmr::memory_resource& memory);
  Table(std::vector<Table> parts, std::pmr::memory_resource& memory);

  [[nodiscard]] Blocks blocks() const { return blocks_; }

 private:
  struct Release {
    std::pmr::memory_resource* memory;
    std::size_t bytes;
    void operator()(void* page) const { memory->deallocate(page, bytes); }
  };
  using Page = std::unique_ptr<void, Release>;
  [[nodiscard]] static Page page_of(std::size_t bytes, std::pmr::memory_resource& memory);

  Blocks blocks_;
  /// The blocks' page, which in a table of one part has the entries too.
  Page page_{nullptr, {}};
  std::vector<Table> parts_;
};

[[nodiscard]] std::size_t entries_in(Blocks blocks);

}  // namespace destrier::kernels::tree
