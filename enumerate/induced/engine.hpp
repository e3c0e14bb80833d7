#pragma once

// Races the engines for trivial tours, and divides their work among processes.

#include <memory>
#include <optional>

#include <gmpxx.h>

#include "enumerate/induced/record.hpp"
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
  std::uint64_t trial_nodes = 20'000;
  /// Every process that shares a job sweeps beams up to this size, for a tour that makes its share
  /// cheap.
  std::size_t beam_for_all = 131'072;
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

  /// The one that ran last.
  [[nodiscard]] Engine engine() const { return engine_; }

 private:
  void plan_the_sweep();
  /// Leaves a tree only if it is named, or may beat the sweep.
  void plan_the_tree();
  /// Whether a short trial solves it.
  [[nodiscard]] bool tree_is_quick();
  /// Whether the tree is to do all the work.
  [[nodiscard]] bool is_left_to_tree();
  void race(Record& record);
  [[nodiscard]] runtime::Lap sweep_lap(Record& record, std::size_t most_states, double& clock);
  [[nodiscard]] runtime::Lap tree_lap(Record& record, bool is_alone, double& clock);
  [[nodiscard]] std::optional<runtime::Sums> count_by_tree(std::size_t length,
                                                           const VisitSet& is_wanted);
  void sweep_in_shares(Record& record);
  [[nodiscard]] std::optional<runtime::Sums> count_by_sweep(std::size_t length,
                                                            const VisitSet& is_wanted);
  /// Whether either is to count and list.
  [[nodiscard]] bool prefers_tree();
  [[nodiscard]] bool prefers_sweep();
  void refuse();
  [[nodiscard]] std::uint64_t scaled(std::uint64_t nodes) const;

  runtime::Run& run_;
  const Graph& graph_;
  Shape shape_;
  Engine wanted_;
  Tuning tuning_;
  Engine engine_ = Engine::search;
  std::unique_ptr<TrivialSearch> search_;
  std::unique_ptr<TrivialSweep> sweep_;
  std::unique_ptr<TrivialTree> tree_;
  bool is_planned_ = false;
  /// The part of the graph that the sweep's border holds.
  double breadth_ = 1;
};

}  // namespace destrier::enumerate::induced
