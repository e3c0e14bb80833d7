#pragma once

// The dense engine's two methods, for a plain graph of at least three vertices. Each may throw
// runtime::Stopped.

#include "enumerate/count/dense/engine.hpp"
#include "kernels/count/dense/walks.hpp"

namespace destrier::enumerate::dense {

/// No graph has 2^this directed Hamiltonian cycles, or paths between two vertices.
[[nodiscard]] double most_count_bits(const Graph& graph);

/// A refusal if the table does not fit. `is_whole` is for paths to every vertex.
[[nodiscard]] EngineChoice forecast_held_karp(runtime::Run& run, const Graph& graph, bool is_whole,
                                              const Tuning& tuning);
/// Nothing if its counts prove to need more memory than there is.
[[nodiscard]] std::optional<mpz_class> cycles_by_held_karp(runtime::Run& run, const Graph& graph,
                                                           const Tuning& tuning);
/// The Hamiltonian paths to each vertex. `weight` is their part of the job.
[[nodiscard]] std::vector<mpz_class> paths_by_held_karp(runtime::Run& run, const Graph& graph,
                                                        Vertex from, double weight,
                                                        const Tuning& tuning);

/// Making one only plans.
class InclusionExclusion {
 public:
  InclusionExclusion(runtime::Run& run, Graph graph, const Tuning& tuning);

  /// Looks for symmetries, if the job is worth that and they could make it so quick.
  void try_to_beat(double rival_seconds);
  [[nodiscard]] const EngineChoice& forecast() const { return forecast_; }
  /// The Hamiltonian cycles. Nothing if the run was stopped, or other processes have the rest.
  [[nodiscard]] std::optional<mpz_class> count() const;

 private:
  /// Returns false if there are too many classes.
  bool classify(Vertex anchor);
  void find_symmetries(Vertex anchor);
  void use_symmetries(std::vector<graph::Permutation> symmetries);

  runtime::Run& run_;
  Graph graph_;
  Tuning tuning_;
  bool has_looked_for_symmetries_ = false;
  std::vector<Vertex> class_of_;
  /// Empty if there are too many.
  kernels::dense::TwinClasses twins_;
  EngineChoice forecast_ = EngineChoice::refused(
      Engine::dense, "it has too many vertices that are not twins, for sums over sets");
};

}  // namespace destrier::enumerate::dense
