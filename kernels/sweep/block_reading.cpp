#include "kernels/sweep/block_reading.hpp"

#include <cstring>

namespace destrier::kernels {

std::vector<Rank> ranks_of(const Block& block, unsigned ends) {
  std::vector<Rank> ranks(block.size);
  copy_ranks(block, ends, ranks.data());
  return ranks;
}

mpz_class count_at(const Block& block, unsigned ends, std::size_t entry, unsigned digit_bits) {
  mpz_class count;
  with_digits(block, ends, [&](const auto* digits) {
    for (std::size_t limb = block.limbs; limb-- > 0;) {
      count <<= digit_bits;
      count += digits[entry * block.limbs + limb];
    }
  });
  return count;
}

BlockPart::BlockPart(const Block& whole, unsigned ends, std::size_t first, std::size_t end)
    : block_(whole) {
  block_.dense = 0;
  block_.size = static_cast<std::uint32_t>(end - first);
  memory_.resize(block_.ranks_bytes(ends) + block_.digits_bytes());
  block_.data = memory_.data();
  write_ranks(memory_.data(), ends, ranks_of(whole, ends).data() + first, block_.size);
  const std::size_t entry_bytes = block_.digits_bytes() / block_.size;
  std::memcpy(memory_.data() + block_.ranks_bytes(ends),
              whole.data + whole.ranks_bytes(ends) + first * entry_bytes, block_.digits_bytes());
}

}  // namespace destrier::kernels
