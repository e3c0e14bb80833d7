#pragma once

// One sweep for trivial tours over a stretch of the order, as a problem for the frontier engine.

#include "enumerate/frontier/problem.hpp"
#include "enumerate/frontier/settings.hpp"
#include "kernels/induced/state.hpp"
#include "runtime/team.hpp"

namespace destrier::enumerate::induced {

using kernels::induced::Goal;
using kernels::induced::Halves;
using kernels::induced::Rules;

inline constexpr unsigned widest_window = 256;
/// About how long a state takes on one thread.
inline constexpr double state_seconds = 200e-9;

/// All that its result depends on. A tour's state at the portion's level depends on the tour alone,
/// and not on the goal.
struct Pass {
  /// A fingerprint of the plan.
  std::string plan{};
  Rules rules{};
  Goal goal{};
  /// As in frontier::Settings.
  std::size_t most_states = ~std::size_t{0};
  bool is_beam = false;
  /// To count the longest tours, modulo this if it is not 0, or else up to Longest::saturated.
  std::optional<std::uint32_t> modulus{};
  frontier::Portion portion{};
  std::vector<frontier::Halving> halvings{};
};

struct Longest {
  static constexpr std::uint32_t saturated = ~std::uint32_t{0};

  /// 0 if none was found that reaches the target.
  unsigned worth = 0;
  std::uint32_t count = 0;

  /// `modulus` is the pass's.
  frontier::Merit absorb(Longest more, std::optional<std::uint32_t> modulus);
};

using PassResult = frontier::Result<Longest>;
/// Is given the places of each longest tour, and whether it stands for its image under the swap of
/// the halves too, until it returns false.
using VisitPlaces = std::function<bool(std::vector<Vertex>, bool)>;

/// `width` is 64, 128 or 256: enough for a vertex, its neighbours and theirs. Throws
/// runtime::Stopped if the run must stop, and TooManyEnds.
[[nodiscard]] PassResult run_pass(runtime::Run& run, runtime::Team& team, const Pass& pass,
                                  unsigned width, const VisitPlaces& visit);

}  // namespace destrier::enumerate::induced
