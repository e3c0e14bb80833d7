#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <gmpxx.h>

#include "destrier/problem.hpp"
#include "destrier/run.hpp"

namespace destrier {

struct CountResult : Outcome {
  /// Empty if the run was stopped.
  std::optional<mpz_class> count{};
};

/// Counts Hamiltonian cycles or paths.
[[nodiscard]] CountResult count_tours(const Graph& graph, const Problem& problem = {},
                                      const Options& options = {});

struct PairCount {
  Vertex from = 0;
  Vertex to = 0;
  mpz_class count{};
  /// Pairs share an orbit if an automorphism that preserves the problem maps one to the other.
  /// Orbits are numbered from 0 in order of first appearance.
  std::size_t orbit = 0;
};

struct PairsResult : CountResult {
  /// Each unordered pair that colour parity permits, zeros included; `count` is their sum.
  std::vector<PairCount> pairs{};
};

/// Counts the Hamiltonian paths between every two vertices.
[[nodiscard]] PairsResult count_pairs(const Graph& graph, const Options& options = {});

/// The same with required and forbidden edges. An end that `problem` fixes keeps only its pairs.
[[nodiscard]] PairsResult count_pairs(const Graph& graph, const Problem& problem,
                                      const Options& options);

}  // namespace destrier
