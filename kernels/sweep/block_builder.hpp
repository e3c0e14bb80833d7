#pragma once

#include <span>

#include "kernels/instruction_set.hpp"
#include "kernels/sweep/block.hpp"
#include "kernels/sweep/pairing_tables.hpp"
#include "kernels/sweep/step.hpp"

namespace destrier::kernels {

/// A block of the layer before, and what one choice does to it.
struct Arc {
  const Block* source = nullptr;
  PairingOp op{};
  /// Null if each lane stays itself.
  const LaneMap* lanes = nullptr;
};

/// Builds a block by gathering its sources in an accumulator that stays in cache. Each block has
/// one writer, so no locks are needed. For one thread.
class BlockBuilder {
 public:
  BlockBuilder(MemoryBudget& budget, PairingTables& tables, unsigned digit_bits,
               InstructionSet instructions)
      : tables_(tables),
        digit_bits_(digit_bits),
        instructions_(instructions),
        narrow_sums_(budget),
        wide_sums_(budget),
        places_(budget),
        images_(budget),
        ranks_(budget),
        place_of_rank_(&budget),
        hashed_places_(budget) {}

  [[nodiscard]] InstructionSet instructions() const { return instructions_; }

  /// The sum of `arcs`, whose sources are not empty and whose ops all give `ends` ends.
  [[nodiscard]] Block build(std::span<const Arc> arcs, unsigned ends, Arena& arena);

 private:
  /// The entries of an accumulator.
  struct Shape {
    unsigned ends = 0;
    std::size_t lanes = 0;
    std::size_t limbs = 0;
    /// How many the sources have, all told.
    std::size_t incoming = 0;
    /// Whether there is an entry for every rank, or only for those that were met.
    bool by_rank = false;
    std::size_t size = 0;

    [[nodiscard]] std::size_t width() const { return lanes * limbs; }
  };

  Block build_any(std::span<const Arc> arcs, unsigned ends, Arena& arena);
  Block copy_block(const Arc& arc, unsigned ends, Arena& arena);
  template <class Sum>
  Block accumulate(std::span<const Arc> arcs, Shape shape, Scratch<Sum>& scratch, Arena& arena);

  const std::uint32_t* image_ranks(const Arc& arc);
  const Rank* wide_image_ranks(const Arc& arc);
  const std::uint32_t* places_by_array(const Arc& arc, Shape& shape);
  const std::uint32_t* places_by_hash(const Arc& arc, Shape& shape);
  void start_listing(const Shape& shape);

  template <class Sum>
  Block store(Shape shape, Sum* sums, Arena& arena);

  PairingTables& tables_;
  unsigned digit_bits_;
  InstructionSet instructions_;

  Scratch<std::uint32_t> narrow_sums_;
  Scratch<std::uint64_t> wide_sums_;
  /// For each entry of one source: its entry of the accumulator, and its new rank.
  Scratch<std::uint32_t> places_;
  Scratch<Rank> images_;
  /// The rank of each entry of the accumulator, and the way back. 0 stands for no place.
  Scratch<Rank> ranks_;
  Rank* listed_ranks_ = nullptr;
  std::pmr::vector<std::uint32_t> place_of_rank_;
  bool is_listing_ = false;
  Scratch<std::uint32_t> hashed_places_;
  std::span<std::uint32_t> hash_table_;
};

}  // namespace destrier::kernels
