#include "kernels/sweep/join_transform.hpp"

#include <cstring>
#include <numeric>

#include "kernels/sweep/block.hpp"

namespace destrier::kernels {
namespace {

constexpr std::size_t vector_bytes = 32;

PairingOp join_with_first(unsigned ends, unsigned partner) {
  return PairingOp::of(PairingOp::Kind::join, ends, 0, partner);
}

/// The first round, for one partner: from a list to a column of `output`, which has `columns`.
template <class Sum, class Width>
void scatter_column(std::span<const RankedEntry> items, const Sum* __restrict values, Width width,
                    const std::uint32_t* __restrict joined, std::size_t rows,
                    Sum* __restrict column, Sum* __restrict output, std::size_t columns) {
  // The extra row takes what closes a cycle.
  std::memset(column, 0, (rows + 1) * width * sizeof(Sum));
  for (const RankedEntry& item : items) {
    Sum* const sum = column + joined[item.rank] * width;
    for (std::size_t d = 0; d < width; ++d) sum[d] += values[item.entry * width + d];
  }
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t d = 0; d < width; ++d)
      output[row * columns * width + d] = column[row * width + d];
  }
}

/// A later round, on rows of `width` sums. The last vector of a row runs on into the next, which
/// is written after it, so both arrays need a vector of spare room.
template <unsigned Ends, class Sum>
void gather_rows(const std::uint16_t* preimages, const Sum* input, std::size_t width, Sum* output) {
  using Vector [[gnu::vector_size(vector_bytes)]] = Sum;
  for (std::size_t row = 0; row < count_pairings(Ends);
       ++row, preimages += Ends - 2, output += width) {
    for (std::size_t first = 0; first < width; first += vector_bytes / sizeof(Sum)) {
      Vector sum{};
      for (unsigned i = 0; i < Ends - 2; ++i) {
        Vector term;
        std::memcpy(&term, input + preimages[i] * width + first, vector_bytes);
        sum += term;
      }
      std::memcpy(output + first, &sum, vector_bytes);
    }
  }
}

}  // namespace

const std::vector<std::uint16_t>& JoinTables::preimages(unsigned ends) {
  auto& lazy = preimages_.at(ends / 2);
  std::call_once(lazy.once, [&] {
    const std::size_t rows = pairing_counts[ends - 2];
    std::vector<std::uint16_t> items(pairing_counts[ends] * (ends - 2));
    for (unsigned partner = 1; partner < ends; ++partner) {
      std::vector<Rank> joined(pairing_counts[ends]);
      std::iota(joined.begin(), joined.end(), 0);
      kernels::apply(join_with_first(ends, partner), joined);
      std::vector<std::size_t> found(rows);
      for (std::size_t rank = 0; rank < joined.size(); ++rank) {
        const Rank row = joined[rank];
        if (row == rows) continue;
        items[(row * (ends - 1) + partner - 1) * (ends - 2) + found[row]++] =
            static_cast<std::uint16_t>(rank);
      }
    }
    lazy.items = std::move(items);
  });
  return lazy.items;
}

const std::vector<std::uint32_t>& JoinTables::reversed(unsigned ends) {
  auto& lazy = reversed_.at(ends / 2);
  std::call_once(lazy.once, [&] {
    std::vector<std::uint32_t> items{0};
    for (unsigned radix = 3; radix < ends; radix += 2) {
      std::vector<std::uint32_t> longer;
      for (unsigned digit = 0; digit < radix; ++digit) {
        for (const std::uint32_t rest : items) longer.push_back(rest * radix + digit);
      }
      items = std::move(longer);
    }
    lazy.items = std::move(items);
  });
  return lazy.items;
}

template <class Sum>
const Sum* JoinTransform<Sum>::run(unsigned ends, std::span<const RankedEntry> items,
                                   const Sum* values, std::size_t width) {
  const std::size_t size = pairing_counts[ends] * width;
  Sum* current = current_.room_for(size + vector_bytes);
  Sum* next = next_.room_for(size + vector_bytes);
  std::array<const std::uint32_t*, most_ends> joined{};
  std::array<const std::uint16_t*, most_ends> preimages{};
  for (unsigned partner = 1; partner < ends; ++partner) {
    joined.at(partner) = tables_.pairings().get(join_with_first(ends, partner));
  }
  for (unsigned left = 4; left < ends; left += 2)
    preimages.at(left) = tables_.preimages(left).data();

  return run_with(instructions_, [&] {
    with_entry_width(width, [&](auto count) {
      for (unsigned partner = 1; partner < ends; ++partner) {
        scatter_column(items, values, count, joined[partner], pairing_counts[ends - 2], next,
                       current + (partner - 1) * count, ends - 1);
      }
    });
    const auto round = [&]<unsigned Ends>(std::integral_constant<unsigned, Ends>) {
      if (Ends >= ends) return;
      gather_rows<Ends>(preimages[Ends], current, size / count_pairings(Ends), next);
      std::swap(current, next);
    };
    static_assert(most_ends == 14);
    round(std::integral_constant<unsigned, 12>{});
    round(std::integral_constant<unsigned, 10>{});
    round(std::integral_constant<unsigned, 8>{});
    round(std::integral_constant<unsigned, 6>{});
    round(std::integral_constant<unsigned, 4>{});
    return current;
  });
}

template class JoinTransform<std::uint32_t>;
template class JoinTransform<std::uint64_t>;

}  // namespace destrier::kernels
