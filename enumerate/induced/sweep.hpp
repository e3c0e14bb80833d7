#pragma once

// Beams find long trivial tours, and exact passes, narrowed by bounds, prove that none is longer.

#include <optional>

#include <gmpxx.h>

#include "enumerate/induced/pass.hpp"
#include "enumerate/induced/plan.hpp"
#include "enumerate/induced/record.hpp"
#include "enumerate/induced/shape.hpp"
#include "kernels/induced/coverage.hpp"

namespace destrier::enumerate::induced {

/// Longest trivial tours of at least two vertices, by sweeps. Every function throws
/// runtime::Stopped if the run must stop.
class TrivialSweep {
 public:
  TrivialSweep(runtime::Run& run, Plan plan, Shape shape);

  /// Tries to improve the record with a beam of `most_states`, and to prove it in about as much
  /// time again, or if it is bold ten times as much. Returns false if more would be of no use,
  /// since not even parts of the layers fit.
  [[nodiscard]] bool improve(Record& record, std::size_t most_states, bool is_bold);

  /// For a length that no longer tour of the portion passes. Nothing, or false, if the layers do
  /// not fit.
  [[nodiscard]] std::optional<mpz_class> count(std::size_t length);
  [[nodiscard]] bool list(std::size_t length, const VisitSet& visit);
  /// The length of the longest tour, or 0 if that is below `least`.
  [[nodiscard]] std::optional<std::size_t> longest(std::size_t least);

  /// From now on, all of the above mean only the tours of these of Portion's buckets.
  void keep_to(runtime::Range buckets);
  /// A fingerprint of the plan, which fixes the buckets.
  [[nodiscard]] const std::string& name() const { return plan_.name; }

  [[nodiscard]] bool measures_coverage() const { return plan_.measures_coverage; }
  [[nodiscard]] bool has_run_out_of_memory() const { return has_run_out_of_memory_; }
  /// About how long one of its states takes on one thread.
  [[nodiscard]] double seconds_per_state() const;
  /// Over all layers so far.
  [[nodiscard]] std::uint64_t states() const { return states_; }

 private:
  /// The most that a tour is worth, going by the stretch from each place up to the last. They are
  /// as tight as a sweep makes them from `known_from` on.
  struct Bounds {
    std::vector<unsigned> most_from;
    Vertex known_from = 0;
  };

  /// Parts of a pass that are yet to be swept, the next at the back.
  using Parts = std::vector<std::vector<frontier::Halving>>;

  [[nodiscard]] Bounds loose_bounds(Vertex end) const;
  [[nodiscard]] unsigned worth_of(std::size_t length) const;
  [[nodiscard]] std::size_t length_within(std::size_t worth) const;
  [[nodiscard]] Pass pass_for(std::size_t length) const;
  [[nodiscard]] Pass pass_for_one(std::size_t length) const;
  PassResult run(const Pass& pass, const VisitPlaces& visit = {});
  /// Sweeps the next part, halving it for as long as it does not fit, and leaves it in `pass`.
  /// Unless the result is exact, the part stays.
  PassResult run_next(Pass& pass, Parts& parts, const VisitPlaces& visit = {});
  /// The best of all parts; nothing if they do not fit.
  [[nodiscard]] std::optional<Longest> run_all(Pass pass);
  void tighten(std::size_t most_states);
  [[nodiscard]] auto kept_bounds();
  void tighten(Bounds& bounds, std::size_t most_states);
  void run_beam(Record& record, std::size_t most_states);
  [[nodiscard]] bool try_to_prove(Record& record, std::size_t most_states);
  [[nodiscard]] VisitPlaces offering_to(Record& record) const;
  [[nodiscard]] bool fetch_tour(Record& record, Pass pass, unsigned worth);
  void rule_out_long_tours(Record& record, std::size_t most_states);
  [[nodiscard]] std::vector<Vertex> original(std::vector<Vertex> places) const;

  runtime::Run& run_;
  runtime::Team team_;
  Plan plan_;
  Shape shape_;
  std::optional<kernels::induced::Coverage> coverage_;
  runtime::Range buckets_ = frontier::Portion{}.range;
  /// The largest `most_states` that the bounds have had their share of.
  std::size_t tightened_for_ = 0;
  Bounds to_end_;
  Bounds for_score_;
  /// The others hold no tour that beats the record.
  Parts unproved_{{}};
  bool beam_fits_ = true;
  bool has_too_many_ends_ = false;
  std::uint64_t states_ = 0;
  bool has_run_out_of_memory_ = false;
};

}  // namespace destrier::enumerate::induced
