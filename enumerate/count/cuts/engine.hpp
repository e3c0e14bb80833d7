#pragma once

// The cuts engine: makes a count out of easier ones, which the other engines then do.

#include <memory>

#include "enumerate/count/counter.hpp"
#include "enumerate/instance.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::cuts {

/// Tests change these, so that small graphs take the paths of large ones.
struct Tuning {
  /// Pieces up to this size go to the tree engine unasked.
  Vertex tiny_piece = 10;
  bool may_use_tree = true;
  /// If so, a tight set is used wherever one is found.
  bool prefers_tight_set = false;
};

/// `instance` must outlive this.
[[nodiscard]] std::unique_ptr<Counter> tour_counter(runtime::Run& run, const Instance& instance,
                                                    const Tuning& tuning = {});

}  // namespace destrier::enumerate::cuts
