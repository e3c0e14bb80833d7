#pragma once

// The dense engine: goes through the sets of vertices, whatever the edges.

#include <memory>

#include "enumerate/count/counter.hpp"
#include "enumerate/instance.hpp"
#include "kernels/instruction_set.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::dense {

/// Tests change these, so that small graphs take the paths of large ones.
struct Tuning {
  enum class Method { cheaper, held_karp, inclusion_exclusion };
  Method method = Method::cheaper;
  /// Held-Karp's counts have 32 bits at first if they are expected to need no more than this.
  double narrow_bits = 26;
  /// What a unit of inclusion-exclusion should take.
  double unit_seconds = 0.002;
  kernels::InstructionSet instructions = kernels::best_instruction_set();
};

/// The arguments must outlive these. For pairs, the instance's own ends are ignored.
[[nodiscard]] std::unique_ptr<Counter> tour_counter(runtime::Run& run, const Instance& instance,
                                                    const Tuning& tuning = {});
[[nodiscard]] std::unique_ptr<Counter> pair_counter(runtime::Run& run, const Instance& instance,
                                                    const PairOrbits& orbits,
                                                    const Tuning& tuning = {});

}  // namespace destrier::enumerate::dense
