#include "runtime/scratch_space.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "destrier/error.hpp"

namespace destrier::runtime {
namespace {

/// A multiple of any machine's page.
constexpr std::size_t mapping_grain = std::size_t{1} << 20U;

std::size_t rounded_up(std::size_t bytes, std::size_t grain) {
  return (bytes + grain - 1) / grain * grain;
}

std::size_t taken_for(std::size_t bytes) {
  return rounded_up(std::max<std::size_t>(bytes, 1), alignof(std::max_align_t));
}

std::string cause_of(int error) {
  return std::generic_category().message(error);
}

}  // namespace

void ScratchSpace::check(const std::filesystem::path& folder) {
  if (access((folder / ".").c_str(), W_OK | X_OK) != 0) {
    throw InputError(
        fmt::format("cannot use {} as the scratch folder: {}", folder.string(), cause_of(errno)));
  }
}

ScratchSpace::~ScratchSpace() {
  for (const auto mapping : mappings_) munmap(mapping.data(), mapping.size());
  if (file_ >= 0) close(file_);
}

void ScratchSpace::page_out() {
  const std::lock_guard lock(mutex_);
  // On a shared mapping of a file this loses nothing.
  for (const auto mapping : mappings_) madvise(mapping.data(), mapping.size(), MADV_DONTNEED);
}

std::uintmax_t ScratchSpace::room_on_disk() const {
  std::error_code error;
  const std::uintmax_t available = std::filesystem::space(folder_, error).available;
  // The result, the checkpoint and other programs may need the same disk.
  const std::uintmax_t reserve = (file_bytes_ + available) / 32;
  return error ? 0 : available - std::min(available, reserve);
}

std::size_t ScratchSpace::free_bytes() {
  const std::lock_guard lock(mutex_);
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const std::uintmax_t allowed = limit.rlim_cur - std::min<rlim_t>(limit.rlim_cur, file_bytes_);
  return gap_bytes_ + std::min(room_on_disk(), allowed);
}

void ScratchSpace::grow(std::size_t bytes) {
  bytes = rounded_up(std::max(bytes, file_bytes_ / 32), mapping_grain);
  const auto fail = [&](int error) {
    throw ScratchFull(fmt::format("the scratch folder {} could not take {} MB: {}",
                                  folder_.string(), (file_bytes_ + bytes) >> 20U, cause_of(error)));
  };
  if (file_ < 0) {
    std::string name = folder_ / "destrier-XXXXXX";
    file_ = mkostemp(name.data(), O_CLOEXEC);
    if (file_ < 0) fail(errno);
    unlink(name.c_str());
  }
  if (bytes > room_on_disk()) fail(ENOSPC);
  const auto offset = static_cast<off_t>(file_bytes_);
  int error = EINTR;
  while (error == EINTR) error = posix_fallocate(file_, offset, static_cast<off_t>(bytes));
  if (error != 0) {
    // A failed call keeps the blocks that it got, which may be the disk's last.
    std::ignore = ftruncate(file_, offset);
    fail(error);
  }
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file_, offset);
  if (memory == MAP_FAILED) fail(errno);
  add_gap(mappings_.emplace_back(static_cast<std::byte*>(memory), bytes).data(), bytes);
  file_bytes_ += bytes;
}

// Tables come in all sizes, so gaps that were not joined would fill the disk.
void ScratchSpace::add_gap(std::byte* start, std::size_t bytes) {
  if (gaps_.contains(start + bytes)) bytes += remove_gap(start + bytes);
  if (const auto next = gaps_.lower_bound(start); next != gaps_.begin()) {
    const auto [before, size] = *std::prev(next);
    if (before + size == start)
      std::tie(start, bytes) = std::pair(before, bytes + remove_gap(before));
  }
  gaps_.emplace(start, bytes);
  gaps_by_size_.emplace(bytes, start);
  gap_bytes_ += bytes;
}

std::size_t ScratchSpace::remove_gap(std::byte* start) {
  const std::size_t bytes = gaps_.extract(start).mapped();
  gaps_by_size_.erase({bytes, start});
  gap_bytes_ -= bytes;
  return bytes;
}

void* ScratchSpace::do_allocate(std::size_t bytes, std::size_t /*alignment*/) {
  bytes = taken_for(bytes);
  const std::lock_guard lock(mutex_);
  const auto best_fit = [&] { return gaps_by_size_.lower_bound({bytes, nullptr}); };
  if (best_fit() == gaps_by_size_.end()) grow(bytes);
  std::byte* const start = best_fit()->second;
  if (const std::size_t rest = remove_gap(start) - bytes; rest > 0) add_gap(start + bytes, rest);
  return start;
}

void ScratchSpace::do_deallocate(void* memory, std::size_t bytes, std::size_t /*alignment*/) {
  const std::lock_guard lock(mutex_);
  add_gap(static_cast<std::byte*>(memory), taken_for(bytes));
}

}  // namespace destrier::runtime
