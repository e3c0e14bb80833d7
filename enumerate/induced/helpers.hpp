#pragma once

// The entrants of the race that settle nothing alone: two give bounds, and one finds tours.

#include <memory>

#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "runtime/race.hpp"

namespace destrier::enumerate::induced {

class Patcher;
class Relaxation;
class Tiling;

/// A lap moves the lane's clock on, by up to about `lag` seconds, of which it takes only its share.
/// All throw runtime::Stopped if the run must stop.
class Helpers {
 public:
  /// The graph and the shape must outlive this.
  Helpers(runtime::Run& run, const Graph& graph, const Shape& shape);
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers();

  /// A first tour and a first bound, for before the engines are planned.
  void take_first_look(Record& record);

  [[nodiscard]] runtime::Lap relax(Record& record, double lag, double& clock);
  [[nodiscard]] runtime::Lap tile(Record& record, double& clock);
  [[nodiscard]] runtime::Lap patch(Record& record, double lag, double& clock);

  /// The least upper bound that they have been the first to give.
  [[nodiscard]] std::optional<std::size_t> bound() const { return bound_; }
  /// That the patches have had, on each thread.
  [[nodiscard]] double seconds_patched() const { return seconds_patched_; }

 private:
  [[nodiscard]] runtime::Lap after_bounding(const Record& record, std::size_t bound_before,
                                            bool goes_on);

  runtime::Run& run_;
  const Graph& graph_;
  const Shape& shape_;
  std::unique_ptr<Relaxation> relaxation_;
  std::unique_ptr<Tiling> tiling_;
  std::unique_ptr<Patcher> patcher_;
  std::optional<std::size_t> bound_;
  double seconds_patched_ = 0;
  /// The same, when they last improved the record.
  double last_gain_ = 0;
};

}  // namespace destrier::enumerate::induced
