#pragma once

// Held and Karp's table: for a set of vertices and one of them, the paths that leave an *anchor*,
// visit just that set, and end there.
//
// The first ten vertices are *low*, and the others *high*. A *block* is a set of high vertices with
// every set of low ones. Those lie side by side in a *row*, by size, so a step adds whole vectors.
// Blocks are taken in the order of their binary numbers, and the row that ends at high vertex v is
// made 2^v blocks before it is used. So the rows wait in rings that together hold about one number
// for each set, where two layers of sets by size would hold eight, and most rings stay in cache.
//
// For cycles the paths stop at half length. The blocks without the last vertex keep their longest
// paths, and those with it meet them.

#include <memory>
#include <memory_resource>
#include <optional>

#include "destrier/graph.hpp"
#include "kernels/count/dense/residues.hpp"
#include "kernels/instruction_set.hpp"

namespace destrier::kernels::dense {

class HeldKarp {
 public:
  /// With more, the sum of a block could pass 128 bits.
  static constexpr Vertex most_vertices = 39;
  static constexpr unsigned most_low = 10;

  struct Shape {
    /// Whether the paths go on to the last vertex, modulo `modulus`.
    bool is_whole = false;
    /// Counts of 32 bits, which may prove too few.
    bool is_narrow = false;
    /// Blocks that differ only in so many high vertices may be taken by size, and those of one size
    /// at once.
    unsigned parallel_vertices = 0;
  };

  [[nodiscard]] static unsigned high_count(Vertex vertex_count);
  [[nodiscard]] static double bytes_for(Vertex vertex_count, Shape shape);

  /// For at least three vertices. A modulus must suit `most_vertices` terms.
  [[nodiscard]] static std::unique_ptr<HeldKarp> make(const Graph& graph, Vertex anchor,
                                                      Shape shape, Modulus modulus,
                                                      unsigned threads,
                                                      std::pmr::memory_resource& memory,
                                                      InstructionSet instructions);

  HeldKarp() = default;
  HeldKarp(const HeldKarp&) = delete;
  HeldKarp& operator=(const HeldKarp&) = delete;
  virtual ~HeldKarp() = default;

  virtual void take_block(std::uint32_t high_set, unsigned thread) = 0;

  /// Whether a narrow count may have overflowed, so that the results mean nothing.
  [[nodiscard]] virtual bool is_in_doubt() const = 0;
  /// After the last block: the Hamiltonian cycles or, if whole, the paths to each vertex.
  [[nodiscard]] virtual std::vector<mpz_class> results() const = 0;
};

}  // namespace destrier::kernels::dense
