#pragma once

// Placements by the tree engine.

#include "enumerate/place/problem.hpp"
#include "enumerate/tree/solver.hpp"

namespace destrier::enumerate::place {

/// It first finds the heaviest placement, since a count need only follow the weights that are as
/// far below the heaviest as its own total. Every function throws runtime::Stopped if the run must
/// stop. Where one gives nothing, the run is refused or other processes have the rest.
class PlacementTree {
 public:
  /// `problem` must have a vertex, and outlive this.
  PlacementTree(runtime::Run& run, const Weighted& problem);

  /// The one at work, for laps of a race.
  [[nodiscard]] tree::Solver& solver() { return *solver_; }
  /// With no limit on the work that is left.
  [[nodiscard]] std::optional<Placement> heaviest();
  /// Goes on from the heaviest placement to the count, so that laps are at that. Returns false if
  /// it is there already.
  bool turn_to_count();
  [[nodiscard]] std::optional<mpz_class> count();

 private:
  [[nodiscard]] tree::Question question(kernels::tree::Rules rules) const;

  runtime::Run& run_;
  const Weighted& problem_;
  std::optional<tree::Solver> solver_;
  bool is_counting_ = false;
};

}  // namespace destrier::enumerate::place
