#include "kernels/sweep/block_builder.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace destrier::kernels {
namespace {

/// Up to here an array with a place for every rank stays in cache.
constexpr unsigned most_ends_in_array = 14;
constexpr std::size_t max_block_entries = std::size_t{1} << 30U;

/// Adds one entry of the arc's source to one of `lanes` lanes, limb by limb.
template <class Sum, class Digit>
void add_lanes(const Arc& arc, const Digit* __restrict digits, Sum* __restrict sums,
               std::size_t lanes) {
  const Block source = *arc.source;
  for (std::size_t limb = 0; limb < source.limbs; ++limb, sums += lanes, digits += source.lanes) {
    if (arc.lanes == nullptr) {
      for (std::size_t lane = 0; lane < source.lanes; ++lane) sums[lane] += digits[lane];
      continue;
    }
    for (const LaneMove move : *arc.lanes) {
      if (move.from < source.lanes) sums[move.to] += digits[move.from];
    }
  }
}

/// Adds each entry of the arc's source to entry places[i] of `sums`, or to entry i without
/// `places`.
template <class Sum, class Digit>
void add_entries(const Arc& arc, const Digit* __restrict digits,
                 const std::uint32_t* __restrict places, Sum* __restrict sums, std::size_t lanes,
                 std::size_t width) {
  const Block source = *arc.source;
  const std::size_t source_width = source.digits_per_entry();
  // Whether a source entry's digits line up with the first of an entry of `sums`.
  const bool is_prefix = arc.lanes == nullptr && (source.lanes == lanes || source.limbs == 1);
  if (is_prefix && places == nullptr && source_width == width) {
    for (std::size_t i = 0; i < source.size * width; ++i) sums[i] += digits[i];
  } else if (is_prefix && places != nullptr) {
    with_entry_width(source_width, [&](auto count) {
      for (std::size_t i = 0; i < source.size; ++i) {
        Sum* const sum = sums + places[i] * width;
        for (std::size_t d = 0; d < count; ++d) sum[d] += digits[i * count + d];
      }
    });
  } else {
    for (std::size_t i = 0; i < source.size; ++i) {
      add_lanes(arc, digits + i * source_width, sums + (places != nullptr ? places[i] : i) * width,
                lanes);
    }
  }
}

std::size_t lanes_after(const Arc& arc) {
  if (arc.lanes == nullptr) return arc.source->lanes;
  std::size_t lanes = 1;
  for (const LaneMove move : *arc.lanes) lanes = std::max<std::size_t>(lanes, move.to + 1U);
  return lanes;
}

template <class Sum, class Width>
bool is_zero(const Sum* entry, Width width) {
  Sum any = 0;
  for (std::size_t d = 0; d < width; ++d) any |= entry[d];
  return any == 0;
}

/// Closes up over the entries that are zero. `rank_of` gives an entry's rank, for `ranks`.
template <class Sum, class RankOf>
void drop_zeros(Sum* sums, std::size_t size, std::size_t width, Rank* ranks, RankOf rank_of) {
  with_entry_width(width, [&](auto count) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const bool is_kept = !is_zero(sums + i * count, count);
      ranks[kept] = rank_of(i);
      for (std::size_t d = 0; d < count; ++d) sums[kept * count + d] = sums[i * count + d];
      kept += is_kept ? 1 : 0;
    }
  });
}

/// Carries through all limbs but the last, and returns the bits that are set in any last one.
template <class Sum>
Sum carry_into_last_limb(Sum* sums, std::size_t size, std::size_t limbs, std::size_t lanes,
                         unsigned digit_bits) {
  Sum last = 0;
  if constexpr (sizeof(Sum) > sizeof(std::uint32_t)) {
    if (limbs > 1) {
      const std::size_t lower = (limbs - 1) * lanes;
      for (Sum* entry = sums; entry != sums + size * limbs * lanes; entry += limbs * lanes) {
        for (std::size_t d = 0; d < lower; ++d) {
          entry[d + lanes] += entry[d] >> digit_bits;
          entry[d] &= (Sum{1} << digit_bits) - 1;
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) last |= entry[lower + lane];
      }
      return last;
    }
  }
  for (std::size_t i = 0; i < size * lanes; ++i) last |= sums[i];
  return last;
}

/// Writes the digits of `block`, whose last limbs come from splitting the last of `limbs` sums.
template <class Sum, class Digit>
void write_digits(const Sum* __restrict sums, std::size_t limbs, const Block block,
                  Digit* __restrict digits, unsigned digit_bits) {
  const std::size_t lanes = block.lanes;
  if (block.limbs == limbs) {
    for (std::size_t i = 0; i < block.size * limbs * lanes; ++i)
      digits[i] = static_cast<Digit>(sums[i]);
    return;
  }
  const std::uint64_t mask = (std::uint64_t{1} << digit_bits) - 1;
  for (std::size_t i = 0; i < block.size; ++i, sums += limbs * lanes) {
    for (std::size_t limb = 0; limb < block.limbs; ++limb) {
      const std::size_t from = std::min(limb, limbs - 1);
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::uint64_t sum = sums[from * lanes + lane];
        *digits++ = static_cast<Digit>((sum >> ((limb - from) * digit_bits)) & mask);
      }
    }
  }
}

}  // namespace

Block BlockBuilder::build(std::span<const Arc> arcs, unsigned ends, Arena& arena) {
  return run_with(instructions_, [&] { return build_any(arcs, ends, arena); });
}

Block BlockBuilder::build_any(std::span<const Arc> arcs, unsigned ends, Arena& arena) {
  using Kind = PairingOp::Kind;
  if (arcs.empty()) return {};
  if (const Arc& arc = arcs.front(); arcs.size() == 1 && arc.lanes == nullptr) {
    if (arc.op.kind == Kind::keep || (arc.op.kind != Kind::join && arc.source->dense == 0)) {
      return copy_block(arc, ends, arena);
    }
  }
  Shape shape{ends};
  // No sum can pass this: a join takes `ends` pairings to each one, and any other op at most one.
  std::uint64_t bound = 0;
  for (const Arc& arc : arcs) {
    shape.lanes = std::max(shape.lanes, lanes_after(arc));
    shape.limbs = std::max<std::size_t>(shape.limbs, arc.source->limbs);
    shape.incoming += arc.source->size;
    bound += std::uint64_t{arc.op.kind == Kind::join ? ends : 1} << arc.source->bits;
  }
  // Scanning an empty entry costs about an eighth of what listing a full one does.
  shape.by_rank = pairing_counts[ends] <= (shape.width() == 1 ? 8 : 2) * shape.incoming;
  if ((shape.by_rank ? pairing_counts[ends] : shape.incoming) > max_block_entries)
    throw OverBudget();
  if (shape.limbs == 1 && bound <= std::uint64_t{1} << digit_bits_) {
    return accumulate(arcs, shape, narrow_sums_, arena);
  }
  return accumulate(arcs, shape, wide_sums_, arena);
}

// With one source and an op that is one to one, no count changes.
Block BlockBuilder::copy_block(const Arc& arc, unsigned ends, Arena& arena) {
  const Block source = *arc.source;
  std::byte* const memory = arena.allocate(source.ranks_bytes(ends) + source.digits_bytes());
  if (arc.op.kind == PairingOp::Kind::keep) {
    std::memcpy(memory, source.data, source.ranks_bytes(ends) + source.digits_bytes());
  } else {
    write_ranks(memory, ends, wide_image_ranks(arc), source.size);
    std::memcpy(memory + source.ranks_bytes(ends), source.data + source.ranks_bytes(arc.op.ends),
                source.digits_bytes());
  }
  Block copy = source;
  copy.data = memory;
  return copy;
}

template <class Sum>
Block BlockBuilder::accumulate(std::span<const Arc> arcs, Shape shape, Scratch<Sum>& scratch,
                               Arena& arena) {
  // One entry more takes what closes a cycle: the last if entries go by rank, and else the first.
  const std::size_t width = shape.width();
  const std::size_t capacity = (shape.by_rank ? pairing_counts[shape.ends] : shape.incoming) + 1;
  Sum* const sums = scratch.room_for(capacity * width);
  listed_ranks_ = ranks_.room_for(capacity + 1);
  std::memset(sums, 0, capacity * width * sizeof(Sum));
  if (shape.by_rank) {
    shape.size = capacity - 1;
  } else {
    start_listing(shape);
  }

  for (const Arc& arc : arcs) {
    const std::uint32_t* places = nullptr;
    if (!shape.by_rank) {
      places = shape.ends <= most_ends_in_array ? places_by_array(arc, shape)
                                                : places_by_hash(arc, shape);
    } else if (arc.op.kind != PairingOp::Kind::keep || arc.source->dense == 0) {
      places = image_ranks(arc);
    }
    with_digits(*arc.source, arc.op.ends, [&](const auto* digits) {
      if (width == 1) {
        add_entries(arc, digits, places, sums, 1, 1);
      } else {
        add_entries(arc, digits, places, sums, shape.lanes, width);
      }
    });
  }

  if (shape.by_rank) return store(shape, sums, arena);
  if (shape.ends <= most_ends_in_array) {
    for (std::size_t place = 1; place <= shape.size; ++place)
      place_of_rank_[listed_ranks_[place]] = 0;
    is_listing_ = false;
  }
  ++listed_ranks_;
  return store(shape, sums + width, arena);
}

const Rank* BlockBuilder::wide_image_ranks(const Arc& arc) {
  const std::span images(images_.room_for(arc.source->size), arc.source->size);
  copy_ranks(*arc.source, arc.op.ends, images.data());
  tables_.apply(arc.op, images);
  return images.data();
}

const std::uint32_t* BlockBuilder::image_ranks(const Arc& arc) {
  const Block source = *arc.source;
  const bool keeps = arc.op.kind == PairingOp::Kind::keep;
  const std::uint32_t* const table = keeps ? nullptr : tables_.find(arc.op, source.size);
  if (table != nullptr && source.dense != 0) return table;
  std::uint32_t* const images = places_.room_for(source.size);
  if (source.dense == 0 && (keeps || table != nullptr)) {
    as_ranks(source.data, arc.op.ends, [&](const auto* ranks) {
      for (std::size_t i = 0; i < source.size; ++i) {
        images[i] = keeps ? static_cast<std::uint32_t>(ranks[i]) : table[ranks[i]];
      }
    });
  } else {
    const Rank* const wide = wide_image_ranks(arc);
    for (std::size_t i = 0; i < source.size; ++i) images[i] = static_cast<std::uint32_t>(wide[i]);
  }
  return images;
}

void BlockBuilder::start_listing(const Shape& shape) {
  if (shape.ends > most_ends_in_array) {
    const std::size_t size = std::bit_ceil(2 * shape.incoming);
    hash_table_ = {hashed_places_.room_for(size), size};
    std::ranges::fill(hash_table_, 0);
    return;
  }
  // Only running out of memory leaves a list unfinished.
  if (std::exchange(is_listing_, true)) place_of_rank_.clear();
  if (place_of_rank_.size() <= pairing_counts[shape.ends]) {
    place_of_rank_.resize(pairing_counts[shape.ends] + 1);
  }
}

const std::uint32_t* BlockBuilder::places_by_array(const Arc& arc, Shape& shape) {
  const std::size_t size = arc.source->size;
  const std::uint32_t* const images = image_ranks(arc);
  std::uint32_t* const places = places_.room_for(size);
  std::uint32_t* const place_of_rank = place_of_rank_.data();
  Rank* const listed_ranks = listed_ranks_;
  const Rank dead = arc.op.dead();
  auto listed = static_cast<std::uint32_t>(shape.size);
  for (std::size_t i = 0; i < size; ++i) {
    // No branch, since it could not be predicted.
    const std::uint32_t rank = images[i];
    const std::uint32_t known = place_of_rank[rank];
    const auto is_new =
        static_cast<std::uint32_t>(known == 0) & static_cast<std::uint32_t>(rank != dead);
    listed_ranks[listed + 1] = rank;
    listed += is_new;
    places[i] = place_of_rank[rank] = known | (listed & -is_new);
  }
  shape.size = listed;
  return places;
}

const std::uint32_t* BlockBuilder::places_by_hash(const Arc& arc, Shape& shape) {
  const Rank* const images = wide_image_ranks(arc);
  std::uint32_t* const places = places_.room_for(arc.source->size);
  const std::size_t mask = hash_table_.size() - 1;
  for (std::size_t i = 0; i < arc.source->size; ++i) {
    const Rank rank = images[i];
    places[i] = 0;
    if (rank == arc.op.dead()) continue;
    std::size_t probe = ((rank * 0x9e37'79b9'7f4a'7c15) >> 32U) & mask;
    while (hash_table_[probe] != 0 && listed_ranks_[hash_table_[probe]] != rank)
      probe = (probe + 1) & mask;
    if (hash_table_[probe] == 0) {
      hash_table_[probe] = static_cast<std::uint32_t>(++shape.size);
      listed_ranks_[shape.size] = rank;
    }
    places[i] = hash_table_[probe];
  }
  return places;
}

template <class Sum>
Block BlockBuilder::store(Shape shape, Sum* sums, Arena& arena) {
  const std::size_t width = shape.width();
  std::size_t nonzero = 0;
  with_entry_width(width, [&](auto count) {
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < shape.size; ++i)
      found += is_zero(sums + i * count, count) ? 0U : 1U;
    nonzero = found;
  });
  if (nonzero == 0) return {};

  const auto last_bits = static_cast<unsigned>(std::bit_width(
      carry_into_last_limb(sums, shape.size, shape.limbs, shape.lanes, digit_bits_)));
  std::size_t limbs = shape.limbs;
  for (unsigned bits = digit_bits_; bits < last_bits; bits += digit_bits_) ++limbs;
  if (limbs > Block::max_limbs) throw std::overflow_error("a count is too long for the sweep");
  Block block;
  block.lanes = shape.lanes & Block::max_lanes;
  block.limbs = limbs & Block::max_limbs;
  block.bits = (limbs > 1 ? digit_bits_ : last_bits) & 63U;

  const std::size_t entry_bytes = block.digits_per_entry() * Block::digit_bytes(block.bits);
  const bool is_dense =
      shape.by_rank &&
      shape.size * entry_bytes <= nonzero * (entry_bytes + Block::rank_bytes(shape.ends));
  block.dense = is_dense ? 1 : 0;
  block.size = static_cast<std::uint32_t>(is_dense ? shape.size : nonzero);
  std::byte* const memory = arena.allocate(block.ranks_bytes(shape.ends) + block.digits_bytes());
  block.data = memory;
  if (!is_dense) {
    Rank* const ranks = listed_ranks_;
    if (shape.by_rank) {
      drop_zeros(sums, shape.size, width, ranks, [](std::size_t i) { return i; });
    } else if (nonzero < shape.size) {
      drop_zeros(sums, shape.size, width, ranks, [&](std::size_t i) { return ranks[i]; });
    }
    write_ranks(memory, shape.ends, ranks, nonzero);
  }
  as_digits(memory + block.ranks_bytes(shape.ends), block.bits,
            [&](auto* digits) { write_digits(sums, shape.limbs, block, digits, digit_bits_); });
  return block;
}

}  // namespace destrier::kernels
