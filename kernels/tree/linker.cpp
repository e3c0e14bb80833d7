#include "kernels/tree/linker.hpp"

namespace destrier::kernels::tree {

Word Linker::learn(Word key) {
  // It grows with the work, up to what stays in cache.
  constexpr std::size_t most_known = std::size_t{1} << 15U;
  if (++learnt_ > known_.size() && known_.size() < most_known) {
    known_.assign(8 * known_.size(), 0);
    shift_ -= 3;
  }
  constexpr Word codes = Word{1} << known_code_bits;
  constexpr Slots shapes = Slots{1} << most_known_ends;
  const auto shape = static_cast<Slots>(key / codes / codes);
  const std::array ends{shape / shapes, shape % shapes};
  std::array<Mates, 2> mates{};
  unpack(key / codes % codes, ends[0], mates[0]);
  unpack(key % codes, ends[1], mates[1]);
  const Word result = linked(ends, {mates.data(), &mates[1]});
  return known_[place_of(key)] = key << result_bits | result % (Word{1} << result_bits);
}

void Linker::unpack_all(const Block& block, unsigned length_bits) {
  if (mates_.size() < block.size) mates_.resize(block.size);
  for (std::size_t i = 0; i < block.size; ++i)
    unpack(*block.entry(i) >> length_bits, block.pattern.ends(), mates_[i]);
  unpacked_ = block.words;
}

}  // namespace destrier::kernels::tree
