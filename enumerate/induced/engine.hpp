#pragma once

// Races the engines for trivial tours, and divides their work among processes.

#include <memory>
#include <optional>

#include <gmpxx.h>

#include "enumerate/induced/edition.hpp"
#include "enumerate/induced/helpers.hpp"
#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "runtime/facts.hpp"
#include "runtime/race.hpp"
#include "runtime/run.hpp"

namespace destrier::enumerate::induced {

class TrivialSearch;
class TrivialSweep;
class TrivialTree;

/// Tests change these, so that small graphs take the paths of large ones.
struct Tuning {
  /// A search this short is over before a sweep could be planned.
  double trial_seconds = 1e-3;
  /// Every process that shares a job sweeps beams up to this size, for a tour that makes its share
  /// cheap.
  std::size_t beam_for_all = 16'384;
  /// Or, if there is no sweep, it races for this long.
  double seconds_for_all = 0.5;
  /// For patches, on a graph that is too large for every engine.
  double seconds_before_refusal = 1;
};

/// Longest trivial tours of at least two vertices, by one engine or several in turn. Where
/// a function gives nothing, or false, or leaves the record unproved, the run is stopped, or other
/// processes have the rest.
class Solver {
 public:
  /// `graph` must outlive this.
  Solver(runtime::Run& run, const Graph& graph, Shape shape, Engine wanted,
         const Tuning& tuning = {});
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  void prove(Record& record);

  /// For the length of a proved record; in a shared run, for the longest that this process knows.
  /// Without `is_wanted`, all count.
  [[nodiscard]] std::optional<mpz_class> count(std::size_t length, const VisitSet& is_wanted);
  [[nodiscard]] bool list(std::size_t length, const VisitSet& visit);

  /// The engine that ran last, unless the helpers did the work.
  [[nodiscard]] std::string_view method(const Record& record) const;
  [[nodiscard]] Edition edition() const { return edition_; }

 private:
  /// The helpers, and then the engines.
  enum class Entrant { relaxation, patches, tiles, tree, sweep, search };

  void seek_proof(Record& record);
  void plan_the_sweep();
  /// Leaves a tree only if it is named, or may beat the sweep.
  void plan_the_tree();
  /// Whether a short trial solves it.
  [[nodiscard]] bool tree_is_quick();
  /// Whether the tree is to do all the work.
  [[nodiscard]] bool is_left_to_tree();
  [[nodiscard]] bool sweep_leads() const;
  [[nodiscard]] bool is_too_large_for_all() const;
  void race(Record& record);
  [[nodiscard]] runtime::Lap sweep_lap(Record& record, std::size_t most_states, double& clock);
  [[nodiscard]] bool is_patched_enough() const;
  [[nodiscard]] runtime::Lap search_lap(Record& record, double lag, double& clock);
  [[nodiscard]] runtime::Lap tree_lap(Record& record, bool is_alone, double& clock);
  [[nodiscard]] std::optional<runtime::Sums> count_by_tree(std::size_t length,
                                                           const VisitSet& is_wanted);
  void sweep_in_shares(Record& record);
  [[nodiscard]] std::optional<runtime::Sums> count_by_sweep(std::size_t length,
                                                            const VisitSet& is_wanted);
  /// Whether this engine is to count and list. If so it is made ready, and becomes the method.
  [[nodiscard]] bool turns_to_tree();
  [[nodiscard]] bool turns_to_sweep();
  [[nodiscard]] bool turns_to_search();
  void refuse();

  runtime::Run& run_;
  const Graph& graph_;
  Shape shape_;
  Engine wanted_;
  Tuning tuning_;
  Edition edition_;
  Helpers helpers_;
  Engine engine_;
  std::unique_ptr<TrivialSearch> search_;
  std::unique_ptr<TrivialSweep> sweep_;
  std::unique_ptr<TrivialTree> tree_;
  bool has_surveyed_ = false;
  bool is_planned_ = false;
  /// The part of the graph that the sweep's border holds.
  double breadth_ = 1;
};

}  // namespace destrier::enumerate::induced
