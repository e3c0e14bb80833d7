#pragma once

// Inclusion-exclusion: the closed walks from an *anchor*, as long as a Hamiltonian cycle, that miss
// no vertex are those within each set of vertices, added with the sign of what the set leaves out.
//
// Twins are alike, so a set is only how many it has of each class. Sets that a symmetry maps to
// each other have equally many walks, so only the greatest of each orbit is taken.

#include <functional>

#include "graph/permutation_group.hpp"
#include "kernels/count/dense/residues.hpp"
#include "kernels/instruction_set.hpp"

namespace destrier::kernels::dense {

/// The vertices other than the anchor, in classes of twins.
struct TwinClasses {
  struct Class {
    unsigned size = 1;
    bool is_at_anchor = false;
    /// A clique is its own neighbour.
    std::uint64_t neighbours = 0;
  };
  std::vector<Class> classes;
  /// A whole group, which keeps all of the above.
  std::vector<graph::Permutation> symmetries;
};

/// Threads may share it.
class WalkSums {
 public:
  /// A set is coded in one word, with bits for the number of each class.
  static constexpr unsigned most_bits = 62;

  /// A *unit* is all sets that agree on the `fixed` first classes. `twins` must outlive this.
  WalkSums(const TwinClasses& twins, std::size_t fixed, std::vector<Modulus> moduli,
           InstructionSet instructions);

  /// A unit's part of twice the Hamiltonian cycles, for each modulus. Units are numbered in mixed
  /// radix. Nothing once `proceed`, which hears of the sets, returns false.
  [[nodiscard]] std::vector<mpz_class> sum_over(
      std::uint64_t unit, const std::function<bool(std::uint64_t)>& proceed) const;

 private:
  class Batch;
  class Orbits;

  const TwinClasses& twins_;
  std::size_t fixed_;
  std::vector<Modulus> moduli_;
  InstructionSet instructions_;
  unsigned vertices_ = 0;
  /// Earlier classes have higher bits.
  std::vector<unsigned> shifts_;
  /// For each class and symmetry, the code of the image of one member.
  std::vector<std::vector<std::int64_t>> images_;
  /// For each class of several, the ways to choose so many of it.
  std::vector<std::pair<std::size_t, std::vector<mpz_class>>> binomials_;
};

}  // namespace destrier::kernels::dense
