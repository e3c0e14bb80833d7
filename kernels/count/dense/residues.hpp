#pragma once

// Counts that outgrow a word are made modulo several primes just below a power of two, which
// vectors can reduce by with no division.

#include <cstdint>
#include <span>
#include <vector>

#include <gmpxx.h>

namespace destrier::kernels::dense {

using NarrowVector [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = std::uint32_t;
using WideVector [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = std::uint64_t;

/// 2^bits - gap.
struct Modulus {
  unsigned bits = 0;
  std::uint32_t gap = 0;

  [[nodiscard]] std::uint64_t value() const { return (std::uint64_t{1} << bits) - gap; }

  /// Keeps the residues, and leaves each below 2^bits + 2^32. One below 2^bits stays as it is.
  void fold(WideVector& sums) const {
    const WideVector excess = sums >> bits;
    const NarrowVector product = reinterpret_cast<NarrowVector>(excess) * gap;
    sums = (sums & ((std::uint64_t{1} << bits) - 1)) + reinterpret_cast<WideVector>(product);
  }
};

/// The most vertices that a sum of folded numbers may be over.
inline constexpr unsigned most_terms = 4096;

/// Primes whose product passes 2^`count_bits`, and under which `terms` folded numbers fit a word.
[[nodiscard]] std::vector<Modulus> moduli_for(double count_bits, unsigned terms);

/// The least number with these residues, which may be any integers.
[[nodiscard]] mpz_class from_residues(std::span<const mpz_class> residues,
                                      std::span<const Modulus> moduli);

}  // namespace destrier::kernels::dense
