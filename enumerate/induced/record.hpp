#pragma once

// The best tour and the best bound so far, through which the engines help each other.

#include <functional>
#include <vector>

#include "destrier/graph.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::induced {

/// What is known of the longest tour so far. Engines take turns to improve it.
class Record {
 public:
  Record(unsigned step, std::size_t upper_bound, std::function<void(const Record&)> on_better)
      : step_(step), upper_bound_(upper_bound / step * step), on_better_(std::move(on_better)) {}

  [[nodiscard]] const std::vector<Vertex>& best() const { return best_; }
  [[nodiscard]] std::size_t upper_bound() const { return upper_bound_; }
  /// The least length that would be better.
  [[nodiscard]] std::size_t target() const { return best_.size() + step_; }
  [[nodiscard]] bool is_proved() const { return upper_bound_ == best_.size(); }

  void offer(const std::vector<Vertex>& vertices);
  /// Notes that no tour has this many vertices or more.
  void rule_out(std::size_t length);

  /// A copy for some of the tours, which passes its better ones on to this, but not its bounds.
  [[nodiscard]] Record for_a_part();

 private:
  unsigned step_;
  std::vector<Vertex> best_;
  std::size_t upper_bound_;
  std::function<void(const Record&)> on_better_;
};

/// In a long run: notes a record of all tours, and improves one by what has been noted.
void keep(runtime::Run& run, const Record& record);
void catch_up(runtime::Run& run, Record& record);

}  // namespace destrier::enumerate::induced
