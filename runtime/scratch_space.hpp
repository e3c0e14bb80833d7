#pragma once

// Memory that is really a file. The file has no name, so nothing is left however the process ends,
// and its room is reserved as it is handed out, so a full disk is an exception and never a signal.

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <new>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace destrier::runtime {

/// A lack of memory like any other, which says why in words.
class ScratchFull : public std::bad_alloc {
 public:
  explicit ScratchFull(const std::string& cause)
      : cause_(std::make_shared<const std::string>(cause)) {}
  [[nodiscard]] const char* what() const noexcept override { return cause_->c_str(); }

 private:
  /// Shared, so that a copy cannot throw.
  std::shared_ptr<const std::string> cause_;
};

/// Threads may share it.
class ScratchSpace final : public std::pmr::memory_resource {
 public:
  /// Throws InputError unless files can be made in the folder.
  static void check(const std::filesystem::path& folder);

  explicit ScratchSpace(std::filesystem::path folder) : folder_(std::move(folder)) {}
  ScratchSpace(const ScratchSpace&) = delete;
  ScratchSpace& operator=(const ScratchSpace&) = delete;
  ~ScratchSpace() override;

  /// Takes what has been touched out of the process's memory. It comes back when it is next used.
  void page_out();

  /// What could still be allocated, as far as the disk tells now.
  [[nodiscard]] std::size_t free_bytes();
  [[nodiscard]] std::size_t file_bytes() const { return file_bytes_; }

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  [[nodiscard]] std::uintmax_t room_on_disk() const;
  void grow(std::size_t bytes);
  void add_gap(std::byte* start, std::size_t bytes);
  /// Returns its size.
  std::size_t remove_gap(std::byte* start);

  std::filesystem::path folder_;
  int file_ = -1;
  std::size_t file_bytes_ = 0;
  std::mutex mutex_;
  std::vector<std::span<std::byte>> mappings_;
  /// The unused stretches of those, by their start and by their size. No two touch.
  std::map<std::byte*, std::size_t> gaps_;
  std::set<std::pair<std::size_t, std::byte*>> gaps_by_size_;
  std::size_t gap_bytes_ = 0;
};

}  // namespace destrier::runtime
