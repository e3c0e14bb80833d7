#pragma once

// Which two ends belong to one fragment of a trivial tour, and how that fits a word.

#include <bit>

#include "kernels/bitset.hpp"
#include "kernels/too_many_ends.hpp"

namespace destrier::kernels::induced {

inline constexpr unsigned most_ends = 32;

/// In the code, the first of the ends that are left names the place of its partner among the
/// others, which takes fewer bits each time. So 0 pairs them off in order.
template <unsigned Width>
class Pairing {
 public:
  /// While just one terminal is placed, this stands for it, after all ends.
  static constexpr Vertex outside = Width;

  void unpack(const Bitset<Width>& ends, std::uint64_t code) {
    List list;
    const unsigned count = list_ends(ends, list);
    for (unsigned i = 0; i < count; i += 2) {
      const unsigned bits = bits_for(count - i);
      const std::size_t found = i + 1 + (code & ((std::uint64_t{1} << bits) - 1));
      code >>= bits;
      pair_up(list[i], list[found]);
      list[found] = list[i + 1];
    }
  }

  [[nodiscard]] std::uint64_t packed(const Bitset<Width>& ends) const {
    List list;
    std::array<std::uint8_t, Width + 1> place;
    const unsigned count = list_ends(ends, list);
    for (unsigned i = 0; i < count; ++i) place[list[i]] = static_cast<std::uint8_t>(i);
    std::uint64_t code = 0;
    for (unsigned i = 0, shift = 0; i + 2 < count; shift += bits_for(count - i), i += 2) {
      const unsigned found = place[partners_[list[i]]];
      code |= std::uint64_t{found - i - 1} << shift;
      list[found] = list[i + 1];
      place[list[found]] = static_cast<std::uint8_t>(found);
    }
    return code;
  }

  [[nodiscard]] Vertex partner(Vertex end) const { return partners_[end]; }

  void pair_up(Vertex first, Vertex second) {
    partners_[first] = static_cast<Index>(second);
    partners_[second] = static_cast<Index>(first);
  }

 private:
  using Index = std::conditional_t<(Width < 256), std::uint8_t, std::uint16_t>;
  using List = std::array<Index, most_ends>;

  static unsigned bits_for(unsigned ends) {
    return static_cast<unsigned>(std::bit_width(ends - 2));
  }

  static unsigned list_ends(const Bitset<Width>& ends, List& list) {
    if (ends.size() > most_ends) throw TooManyEnds();
    unsigned count = 0;
    ends.for_each([&](Vertex v) { list[count++] = static_cast<Index>(v); });
    if (count % 2 != 0) list[count++] = outside;
    return count;
  }

  std::array<Index, Width + 1> partners_{};
};

}  // namespace destrier::kernels::induced
