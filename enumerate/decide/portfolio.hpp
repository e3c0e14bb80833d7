#pragma once

// No one method is best for all graphs, so several take turns on each question, and the first to
// know the answer gives it. docs/deciding.md describes them.

#include <chrono>
#include <functional>
#include <optional>

#include "enumerate/instance.hpp"
#include "runtime/scheduler.hpp"

namespace destrier::enumerate::decide {

/// Work, as the time that it usually takes. Methods count their steps and convert them at fixed
/// rates, so that a run on one thread repeats exactly.
using Effort = std::chrono::duration<double, std::nano>;

/// A tour or an obstacle.
struct Decision {
  std::optional<Tour> tour{};
  std::optional<Obstacle> obstacle{};
  Engine engine = Engine::refutation;
  Effort effort{0};
};

struct Strategy {
  /// `automatic` means all.
  Engine engine = Engine::automatic;
  std::uint64_t seed = 0;
  /// Whether it is worth a little more work to replace "exhaustion" by a short reason.
  bool wants_reason = true;
  /// If there is one, the methods share the calling thread, and give up after about this much.
  std::optional<Effort> limit{};
  /// If not, each thread may have a race of its own.
  bool is_only_race = false;
};

using OnDecided = std::function<void(Decision, runtime::Subtask&)>;

/// Decides the tours of an instance without an obstacle, with `ends` in place of its own, as one
/// task. `on_decided` is called at most once, and without a limit perhaps later on another thread.
/// It is not called if the run stops or all methods give up.
void race(runtime::Run& run, runtime::Subtask& subtask, const Instance& instance,
          const std::vector<Vertex>& ends, const Strategy& strategy, OnDecided on_decided);

/// The same for the instance's own ends. If there is no decision, the run is stopped.
[[nodiscard]] std::optional<Decision> decide_tour(runtime::Run& run, const Instance& instance,
                                                  Strategy strategy);

/// Stops a run whose named engine has given up.
void give_up(runtime::Run& run, Engine engine);

}  // namespace destrier::enumerate::decide
