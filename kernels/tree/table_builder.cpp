#include "kernels/tree/table_builder.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/tree/thinning.hpp"

namespace destrier::kernels::tree {

TableBuilder::TableBuilder(std::pmr::memory_resource& memory)
    : linker(memory),
      memory_(memory),
      block_numbers_(memory),
      heads_(&memory),
      numbers_(&memory),
      entry_numbers_(memory),
      entries_(&memory),
      block_ends_(&memory),
      by_block_(&memory),
      blocks_(&memory),
      words_(&memory) {}

void TableBuilder::begin_table() {
  linker.forget_blocks();
  blocks_.clear();
  word_count_ = 0;
}

void TableBuilder::begin_batch(const Rules& rules, std::size_t expected_blocks,
                               std::uint32_t limbs) {
  std::fill_n(entries_.begin(), std::exchange(entry_count_, 0) * (key_words + limbs_), 0);
  std::fill_n(numbers_.begin(), std::min(numbers_.size(), std::exchange(number_count_, 0)),
              Numbering::vacant);
  rules_ = &rules;
  limbs_ = limbs;
  heads_.clear();
  block_numbers_.clear(expected_blocks);
  entry_numbers_.clear(expected_blocks);
}

void TableBuilder::add_long_product(Word* sum, std::span<const Word> one,
                                    std::span<const Word> other) {
  if (one.size() < other.size()) std::swap(one, other);
  for (std::size_t i = 0; i < other.size(); ++i) {
    Word carry = mpn_addmul_1(sum + i, one.data(), std::ssize(one), other[i]);
    for (Word* limb = sum + i + one.size(); carry != 0; ++limb)
      carry = (*limb += carry) < carry ? 1 : 0;
  }
}

std::size_t TableBuilder::end_batch() {
  const Rules& rules = *rules_;
  const std::size_t stride = key_words + limbs_;
  const std::size_t size = entry_count_;
  block_ends_.assign(heads_.size() + 1, 0);
  for (std::size_t i = 0; i < size; ++i) ++block_ends_[entries_[i * stride + 1] + 1];
  std::partial_sum(block_ends_.begin(), block_ends_.end(), block_ends_.begin());
  by_block_.resize(size);
  for (std::size_t i = 0; i < size; ++i)
    by_block_[block_ends_[entries_[i * stride + 1]]++] = &entries_[i * stride];

  std::size_t work = size;
  for (std::size_t block = 0, first = 0; block < heads_.size(); first = block_ends_[block++]) {
    const auto entries = std::span(by_block_).subspan(first, block_ends_[block] - first);
    if (entries.empty()) continue;
    const bool is_thinned = entries.size() > 1 && rules.thins();
    append_block(
        heads_[block].pattern,
        is_thinned ? entries.first(thin(rules, heads_[block].pattern, entries, work)) : entries);
  }
  return work;
}

void TableBuilder::append_block(Pattern pattern, std::span<const Word* const> entries) {
  const auto is_used = [&](std::uint32_t limb) {
    Word any = 0;
    for (const Word* const entry : entries) any |= entry[key_words + limb];
    return any != 0;
  };
  std::uint32_t limbs = limbs_;
  while (limbs > 1 && !is_used(limbs - 1)) --limbs;
  blocks_.push_back({pattern, nullptr, static_cast<std::uint32_t>(entries.size()), limbs});
  if (words_.size() < word_count_ + entries.size() * (1 + limbs))
    words_.resize(2 * (word_count_ + entries.size() * (1 + limbs)));
  for (const Word* const entry : entries) {
    words_[word_count_++] = entry[0];
    if (limbs == 1) {
      words_[word_count_++] = entry[key_words];
    } else {
      for (std::uint32_t i = 0; i < limbs; ++i) words_[word_count_++] = entry[key_words + i];
    }
  }
}

}  // namespace destrier::kernels::tree
