#include "kernels/tree/table_builder.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/tree/thinning.hpp"

namespace destrier::kernels::tree {

TableBuilder::TableBuilder(std::pmr::memory_resource& memory)
    : mates{std::pmr::vector<Mates>(&memory), std::pmr::vector<Mates>(&memory)},
      memory_(memory),
      block_numbers_(memory),
      patterns_(&memory),
      entry_numbers_(memory),
      entries_(&memory),
      block_ends_(&memory),
      by_block_(&memory),
      blocks_(&memory),
      words_(&memory) {}

void TableBuilder::begin_table() {
  blocks_.clear();
  words_.clear();
}

void TableBuilder::begin_batch(std::size_t expected_blocks, std::size_t expected_entries,
                               std::uint32_t limbs) {
  std::fill_n(entries_.begin(),
              std::min(entries_.size(), entry_numbers_.size() * (key_words + limbs_)), 0);
  limbs_ = limbs;
  patterns_.clear();
  block_numbers_.clear(expected_blocks);
  entry_numbers_.clear(expected_entries);
}

void TableBuilder::add_long_product(Word* sum, std::span<const Word> one,
                                    std::span<const Word> other) const {
  if (one.size() < other.size()) std::swap(one, other);
  for (std::size_t i = 0; i < other.size(); ++i) {
    Word carry = mpn_addmul_1(sum + i, one.data(), std::ssize(one), other[i]);
    for (Word* limb = sum + i + one.size(); carry != 0; ++limb)
      carry = (*limb += carry) < carry ? 1 : 0;
  }
}

std::size_t TableBuilder::end_batch(const Rules& rules) {
  const std::size_t stride = key_words + limbs_;
  const std::size_t size = entry_numbers_.size();
  block_ends_.assign(patterns_.size() + 1, 0);
  for (std::size_t i = 0; i < size; ++i) ++block_ends_[entries_[i * stride + 1] + 1];
  std::partial_sum(block_ends_.begin(), block_ends_.end(), block_ends_.begin());
  by_block_.resize(size);
  for (std::size_t i = 0; i < size; ++i)
    by_block_[block_ends_[entries_[i * stride + 1]]++] = &entries_[i * stride];

  std::size_t work = size;
  for (std::size_t block = 0, first = 0; block < patterns_.size(); first = block_ends_[block++]) {
    const auto entries = std::span(by_block_).subspan(first, block_ends_[block] - first);
    if (entries.empty()) continue;
    append_block(patterns_[block], entries.first(thin(rules, patterns_[block], entries, work)));
  }
  return work;
}

void TableBuilder::append_block(Pattern pattern, std::span<const Word* const> entries) {
  std::uint32_t limbs = limbs_;
  const auto fills_limbs = [&](const Word* entry) { return entry[key_words + limbs - 1] != 0; };
  while (limbs > 1 && std::ranges::none_of(entries, fills_limbs)) --limbs;
  blocks_.push_back({pattern, nullptr, static_cast<std::uint32_t>(entries.size()), limbs});
  for (const Word* const entry : entries) {
    words_.push_back(entry[0]);
    for (std::uint32_t i = 0; i < limbs; ++i) words_.push_back(entry[key_words + i]);
  }
}

}  // namespace destrier::kernels::tree
