#include "kernels/count/dense/residues.hpp"

#include <bit>
#include <cassert>

namespace destrier::kernels::dense {

std::vector<Modulus> moduli_for(double count_bits, unsigned terms) {
  assert(terms <= most_terms);
  const unsigned bits = 64 - std::bit_width(terms);
  std::vector<Modulus> moduli;
  double covered = 0;
  for (Modulus next{bits, 1}; covered <= count_bits; next.gap += 2) {
    // Below 2^64 this test is never wrong.
    if (mpz_probab_prime_p(mpz_class(next.value()).get_mpz_t(), 24) == 0) continue;
    assert(std::bit_width(next.gap) + 64 - bits <= 32);
    moduli.push_back(next);
    covered += bits - 0.01;
  }
  return moduli;
}

mpz_class from_residues(std::span<const mpz_class> residues, std::span<const Modulus> moduli) {
  mpz_class number = 0;
  mpz_class product = 1;
  for (std::size_t i = 0; i < moduli.size(); ++i) {
    const mpz_class prime = moduli[i].value();
    mpz_class digit;
    mpz_invert(digit.get_mpz_t(), product.get_mpz_t(), prime.get_mpz_t());
    digit *= residues[i] - number;
    number += product * mpz_fdiv_ui(digit.get_mpz_t(), moduli[i].value());
    product *= prime;
  }
  return number;
}

}  // namespace destrier::kernels::dense
