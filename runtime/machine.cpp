#include "runtime/machine.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>

#include <unistd.h>

namespace destrier::runtime {
namespace {

namespace fs = std::filesystem;

/// The number that follows the word `key` in a file, or that opens the file if there is no key.
std::optional<std::size_t> number_in(const fs::path& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  std::size_t number = 0;
  if (file >> number) return number;
  return std::nullopt;
}

std::size_t machine_free_memory(const fs::path& root) {
  if (const auto kib = number_in(root / "proc/meminfo", "MemAvailable:")) return *kib * 1024;
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE)) / 2;
}

struct CgroupLayout {
  /// What stands between the colons of its line in /proc/self/cgroup.
  std::string_view controller;
  std::string_view mount;
  std::string_view limit_file;
  /// Memory in use that cannot be reclaimed, in memory.stat.
  std::string_view usage_key;
};

constexpr CgroupLayout cgroup_v1{":memory:", "sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                 "total_rss"};
constexpr CgroupLayout cgroup_v2{"::", "sys/fs/cgroup", "memory.max", "anon"};

}  // namespace

std::size_t free_memory(const fs::path& root) {
  std::size_t least = machine_free_memory(root);
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    for (const CgroupLayout& layout : {cgroup_v1, cgroup_v2}) {
      const auto found = line.find(layout.controller);
      if (found == std::string::npos) continue;
      fs::path group = fs::path(line.substr(found + layout.controller.size())).relative_path();
      for (;; group = group.parent_path()) {
        const fs::path folder = root / layout.mount / group;
        if (const auto limit = number_in(folder / layout.limit_file)) {
          const auto used = number_in(folder / "memory.stat", layout.usage_key).value_or(0);
          least = std::min(least, *limit - std::min(*limit, used));
        }
        if (group.empty()) break;
      }
    }
  }
  return least;
}

}  // namespace destrier::runtime
