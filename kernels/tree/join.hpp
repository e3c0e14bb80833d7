#pragma once

// Joins the tables of two sets of links into that of their union.
//
// What the larger table's pattern says of the vertices that it has alone stays as it is. So its
// blocks fall into batches whose products never meet, and those are the work of threads.

#include "kernels/instruction_set.hpp"
#include "kernels/tree/layout.hpp"
#include "kernels/tree/table_builder.hpp"

namespace destrier::kernels::tree {

/// Hears of work, in pairs of entries, about every millisecond. It may throw.
using Spend = std::function<void(std::size_t)>;

/// A table, and the slots of its boundary.
struct Side {
  Blocks blocks;
  Slots slots = 0;
};

/// One partial solution, by its number among those of its entry.
struct Cursor {
  Pattern pattern;
  Word code = 0;
  mpz_class number{};
};

/// One join after another, so that its memory is used again.
class Join {
 public:
  /// `rules` must outlive this.
  Join(const Rules& rules, std::pmr::memory_resource& memory);

  /// The sides must last until the next call. `expected_entries` is a guess at the result's.
  void begin(Side one, Side other, const Border& border, double expected_entries);

  /// Goes on to add up the parts of the last join, which has overlaps.
  void begin_adding_up(Blocks parts);

  [[nodiscard]] std::size_t parts() const { return part_starts_.size() - 1; }
  /// Whether several parts may have one pattern.
  [[nodiscard]] bool has_overlaps() const { return has_overlaps_; }
  /// Threads may make different parts at once.
  [[nodiscard]] Table make_part(std::size_t part, TableBuilder& builder, const Spend& spend) const;

  /// What a partial solution of the result is made of, in each side.
  [[nodiscard]] std::array<Cursor, 2> split(Cursor cursor, Linker& linker,
                                            const Spend& spend) const;

  /// The table of no links.
  [[nodiscard]] Side nothing() const;

 private:
  /// Blocks in buckets, by a hash of part of their patterns.
  struct Index {
    explicit Index(std::pmr::memory_resource& memory) : blocks(&memory), starts(&memory) {}

    template <class Key>
    void fill(Blocks source, std::size_t bucket_size, Key key);
    [[nodiscard]] std::size_t bucket_of(Pattern key) const {
      return (hash_of(key.word()) >> 32U) * (starts.size() - 1) >> 32U;
    }
    [[nodiscard]] Blocks find(Pattern key) const {
      const std::size_t bucket = bucket_of(key);
      return {blocks.data() + starts[bucket], blocks.data() + starts[bucket + 1]};
    }

    std::pmr::vector<Block> blocks;
    std::pmr::vector<std::size_t> starts;
  };

  /// The roles that two patterns must share, as the smaller side has them.
  [[nodiscard]] Pattern key_of(Pattern pattern) const;
  [[nodiscard]] Pattern key_wanted_by(Pattern pattern) const;
  /// Of two that do not clash.
  [[nodiscard]] std::optional<Pattern> joined(Pattern one, Pattern other) const;
  void divide(double expected_entries);
  /// Calls `visit(block, joined pattern)` for the smaller side's blocks that fit. Returns how many
  /// it looked at.
  template <class Visit>
  std::size_t for_each_partner(Pattern own, Visit visit) const;
  /// `work` is what `spend` has not heard of.
  template <class Bits>
  void add_products(Blocks batch, TableBuilder& builder, std::size_t& work,
                    const Spend& spend) const;

  const Rules& rules_;
  InstructionSet instructions_ = best_instruction_set();
  Border border_;
  /// As the border's, with the slots that the join finishes.
  std::array<Slots, 3> may_have_{};
  /// The slots that only the larger side has, that both have, and that the result has not.
  Slots own_ = 0;
  Slots shared_ = 0;
  Slots finished_ = 0;
  bool is_swapped_ = false;
  Index larger_;
  Index smaller_;
  std::uint32_t smaller_limbs_ = 0;
  /// Among the larger side's blocks.
  std::vector<std::size_t> part_starts_;
  bool has_overlaps_ = false;
};

}  // namespace destrier::kernels::tree
