#pragma once

// Races the engines for placements.

#include "enumerate/place/openings.hpp"
#include "enumerate/place/sweep.hpp"
#include "enumerate/place/tree.hpp"
#include "runtime/race.hpp"
#include "runtime/tally.hpp"

namespace destrier::enumerate::place {

/// One problem, for the engines in turns that grow, or for the one that is named.
/// Where a function gives nothing, or false, the run is stopped or other processes have the rest.
class Placements {
 public:
  /// `symmetries` are automorphisms that keep the weights.
  Placements(runtime::Run& run, Weighted problem, std::vector<graph::Permutation> symmetries,
             Engine wanted);

  [[nodiscard]] std::optional<mpz_class> count();

  /// Whether there is one, which is then put in `found`. The tree engine puts a largest there.
  [[nodiscard]] std::optional<bool> find(Placement& found);

  /// By the search, until `visit` returns false.
  [[nodiscard]] bool list(const std::function<bool(const Placement&)>& visit);

  /// The one that ran last.
  [[nodiscard]] Engine engine() const { return engine_; }

 private:
  using Visit = std::function<bool(const Placement&)>;

  void prepare_search(bool merges);
  void prepare_race();
  /// A count from either engine. With `visit`, the search's may be only a part.
  std::optional<mpz_class> race(runtime::Tally& tally, const Visit& visit);
  /// The count, if the sweep or the tree wins.
  std::optional<mpz_class> race_for(runtime::Tally& tally, runtime::Share share,
                                    const Visit& visit);
  std::optional<mpz_class> try_sweep();
  /// Leaves a tree only if it is named, or has a chance.
  void plan_the_tree();
  /// Returns `last` once the tree is to do the rest.
  runtime::Lap tree_lap(bool counts, bool is_alone, double& clock);
  runtime::Lap search(runtime::Tally& tally, runtime::Range range, const Visit& visit,
                      std::optional<double> most_nodes);
  std::optional<Placement> find_by_sweeps();
  void refuse();

  runtime::Run& run_;
  Weighted problem_;
  std::vector<graph::Permutation> symmetries_;
  Engine wanted_;
  Engine engine_ = Engine::search;
  kernels::Lines lines_;

  std::optional<PlacementSweep> sweep_;
  std::size_t most_states_ = 512;
  std::optional<PlacementTree> tree_;
  std::optional<std::vector<Opening>> openings_;
  std::unique_ptr<kernels::Placer> placer_;
  /// Whether its visitor wants no more, or the run is stopped.
  bool is_search_ended_ = false;
};

}  // namespace destrier::enumerate::place
