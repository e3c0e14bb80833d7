#pragma once

// The threads and the memory with which tables are joined.

#include <deque>

#include "kernels/memory.hpp"
#include "kernels/tree/join.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::tree {

class Workshop {
 public:
  enum class Threads { callers, all };

  Workshop(runtime::Run& run, std::size_t bytes, Threads threads);

  [[nodiscard]] unsigned threads() const { return team_ ? team_->size() : 1; }
  [[nodiscard]] kernels::MemoryBudget& memory() { return budget_; }
  [[nodiscard]] std::size_t peak_bytes() const { return budget_.peak(); }

  /// As a Team's. A body may make joins.
  void for_each(std::size_t count, const runtime::Team::Body& body);

  /// The table of a join that has begun. `member` is the calling thread, as a body is told it.
  /// Throws kernels::OverBudget, runtime::Stopped, and whatever `spend` does.
  [[nodiscard]] kernels::tree::Table make(kernels::tree::Join& join, unsigned member,
                                          const kernels::tree::Spend& spend);

 private:
  kernels::MemoryBudget budget_;
  std::optional<runtime::Team> team_;
  /// For each thread.
  std::deque<kernels::tree::TableBuilder> builders_;
};

}  // namespace destrier::enumerate::tree
