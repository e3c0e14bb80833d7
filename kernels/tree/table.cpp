#include "kernels/tree/table.hpp"

#include <algorithm>

namespace destrier::kernels::tree {

mpz_class Block::count(std::size_t index) const {
  mpz_class count = 1;
  if (limbs > 0) mpz_import(count.get_mpz_t(), limbs, -1, sizeof(Word), 0, 0, entry(index) + 1);
  return count;
}

Table::Page Table::page_of(std::size_t bytes, std::pmr::memory_resource& memory) {
  return {memory.allocate(bytes), {&memory, bytes}};
}

Table::Table(Blocks blocks, std::span<const Word> words, std::pmr::memory_resource& memory)
    : page_(page_of(blocks.size_bytes() + words.size_bytes(), memory)) {
  auto* const first_word = static_cast<Word*>(page_.get());
  const std::span own(reinterpret_cast<Block*>(std::ranges::copy(words, first_word).out),
                      blocks.size());
  std::ranges::uninitialized_copy(blocks, own);
  const Word* next = first_word;
  for (Block& block : own) {
    block.words = next;
    next = block.entry(block.size);
  }
  blocks_ = own;
}

Table::Table(std::vector<Table> parts, std::pmr::memory_resource& memory)
    : parts_(std::move(parts)) {
  std::size_t size = 0;
  for (const Table& part : parts_) size += part.blocks_.size();
  page_ = page_of(size * sizeof(Block), memory);
  auto* next = static_cast<Block*>(page_.get());
  blocks_ = {next, size};
  for (const Table& part : parts_)
    next = std::uninitialized_copy(part.blocks_.begin(), part.blocks_.end(), next);
}

std::size_t entries_in(Blocks blocks) {
  std::size_t entries = 0;
  for (const Block& block : blocks) entries += block.size;
  return entries;
}

}  // namespace destrier::kernels::tree
