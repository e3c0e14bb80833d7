#include "kernels/sweep/memory.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include <sys/mman.h>

namespace destrier::kernels {
namespace {

constexpr std::size_t least_page_bytes = std::size_t{4} << 10U;
constexpr std::size_t most_page_bytes = std::size_t{1} << 20U;
/// From this size on memory is mapped directly, since malloc may never give it back.
constexpr std::size_t least_mapped_bytes = std::size_t{64} << 10U;

void* take_from_system(std::size_t bytes) {
  void* memory = nullptr;
  if (bytes < least_mapped_bytes) {
    memory = std::malloc(bytes);
  } else {
    memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  }
  if (memory == nullptr || memory == MAP_FAILED) throw OverBudget();
  return memory;
}

void give_to_system(void* memory, std::size_t bytes) {
  if (bytes < least_mapped_bytes) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

}  // namespace

MemoryBudget::MemoryBudget(std::size_t limit, unsigned threads)
    : limit_(limit),
      // Each thread may leave a page of each table nearly empty.
      page_bytes_(
          std::clamp(std::bit_floor(limit / 256 / threads), least_page_bytes, most_page_bytes)) {}

MemoryBudget::~MemoryBudget() {
  while (release_a_spare()) {
  }
}

bool MemoryBudget::is_kept(std::size_t bytes) const {
  return bytes >= std::min(page_bytes_, least_mapped_bytes);
}

std::size_t MemoryBudget::rounded(std::size_t bytes) const {
  if (!is_kept(bytes)) return std::max<std::size_t>(bytes, 1);
  // Four sizes to each doubling, so that a spare often fits.
  const std::size_t grain = std::bit_floor(bytes) / 4;
  return (bytes + grain - 1) / grain * grain;
}

bool MemoryBudget::release_a_spare() {
  if (spares_.empty()) return false;
  give_to_system(spares_.back().memory, spares_.back().bytes);
  held_ -= spares_.back().bytes;
  spares_.pop_back();
  return true;
}

void* MemoryBudget::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  bytes = rounded(bytes);
  const std::lock_guard lock(mutex_);
  for (std::size_t i = is_kept(bytes) ? spares_.size() : 0; i-- > 0;) {
    if (spares_[i].bytes != bytes) continue;
    void* const memory = spares_[i].memory;
    spares_[i] = spares_.back();
    spares_.pop_back();
    return memory;
  }
  while (held_ + bytes > limit_) {
    if (!release_a_spare()) throw OverBudget();
  }
  void* const memory = take_from_system(bytes);
  held_ += bytes;
  peak_ = std::max(peak_, held_);
  return memory;
}

void MemoryBudget::do_deallocate(void* memory, std::size_t bytes, std::size_t /*alignment*/) {
  bytes = rounded(bytes);
  const std::lock_guard lock(mutex_);
  spares_.push_back({memory, bytes});
  // Anything much larger than a page is seldom asked for again.
  if (!is_kept(bytes) || bytes > 16 * page_bytes_) release_a_spare();
}

Arena::~Arena() {
  for (const auto memory : owned_) budget_->deallocate(memory.data(), memory.size());
}

std::byte* Arena::allocate_elsewhere(std::size_t bytes) {
  const bool shares_a_page = bytes <= budget_->page_bytes() / 8;
  const std::size_t taken = shares_a_page ? budget_->page_bytes() : bytes;
  const std::span memory(static_cast<std::byte*>(budget_->allocate(taken)), taken);
  owned_.push_back(memory);
  if (shares_a_page) room_ = memory.subspan(bytes);
  return memory.data();
}

}  // namespace destrier::kernels
