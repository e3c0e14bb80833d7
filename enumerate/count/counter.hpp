#pragma once

// What the choice of an engine asks of a way to count.

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <gmpxx.h>

#include "destrier/graph.hpp"
#include "destrier/run.hpp"

namespace destrier::enumerate {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Which engine is to count, and what is expected of it.
struct EngineChoice {
  Engine engine = Engine::search;
  /// On one core.
  double seconds = 0;
  double states = 0;
  double bytes = 0;
  /// Why the job is not to be started; empty if it is.
  std::string refusal{};
  /// Estimates know nothing of symmetry deep in a search, or of forced moves. So before a long job,
  /// or a refusal, the search gets this many nodes to show that it is quick after all.
  std::uint64_t trial_nodes = 0;
  /// The graph has a huge group, of which the engine can use little, and the search perhaps all.
  bool wastes_symmetry = false;

  [[nodiscard]] static EngineChoice refused(Engine engine, std::string why) {
    return {engine, never, never, never, std::move(why)};
  }
  [[nodiscard]] bool is_sweep() const { return engine == Engine::sweep || engine == Engine::join; }
  [[nodiscard]] bool beats(const EngineChoice& other) const {
    return std::pair(!refusal.empty(), seconds) < std::pair(!other.refusal.empty(), other.seconds);
  }
};

using Counts = std::vector<mpz_class>;

[[nodiscard]] inline std::optional<Counts> as_counts(const std::optional<mpz_class>& count) {
  return count ? std::optional(Counts{*count}) : std::nullopt;
}

/// One engine on one job. Making one is cheap. Its functions may throw runtime::Stopped.
class Counter {
 public:
  Counter() = default;
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  virtual ~Counter() = default;

  /// Plans for a small part of the time that another engine would take, or for as long as is
  /// worthwhile if there is none. It may be asked again.
  [[nodiscard]] virtual EngineChoice forecast(std::optional<double> rival_seconds) = 0;
  /// Corrects a forecast by doing a sample of the work, if it can.
  virtual void correct(EngineChoice& /*forecast*/) {}
  /// One count, or one for each orbit of pairs. Nothing if it refuses the run, or if other
  /// processes have the rest.
  [[nodiscard]] virtual std::optional<Counts> count() = 0;
};

/// Lists for each orbit its pairs of ends.
using PairOrbits = std::vector<std::vector<Edge>>;

}  // namespace destrier::enumerate
