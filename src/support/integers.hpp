#pragma once

#include "hullsvm/number.hpp"

// Steps of big-number arithmetic that GMP does without temporaries.
namespace hullsvm {

inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.backend().data(), a.backend().data(), b.backend().data());
}

inline void subtract_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_submul(sum.backend().data(), a.backend().data(), b.backend().data());
}

inline double words_in(const Integer& value) {
  return static_cast<double>(mpz_size(value.backend().data()));
}

inline int bits_in(const Integer& value) {
  return static_cast<int>(mpz_sizeinbase(value.backend().data(), 2));
}

inline void split(const Rational& fraction, Integer& above, Integer& below) {
  above.backend() = mpq_numref(fraction.backend().data());
  below.backend() = mpq_denref(fraction.backend().data());
}

/// `divisor` must divide `value`.
inline void divide_exactly(Integer& quotient, const Integer& value, const Integer& divisor) {
  mpz_divexact(quotient.backend().data(), value.backend().data(), divisor.backend().data());
}

/// Makes `common` a multiple of the fraction's denominator.
inline void include_denominator(Integer& common, const Rational& fraction) {
  const auto* below = mpq_denref(fraction.backend().data());
  if (mpz_divisible_p(common.backend().data(), below) == 0) {
    mpz_lcm(common.backend().data(), common.backend().data(), below);
  }
}

/// fraction * common, where that is whole.
inline Integer times_denominator(const Rational& fraction, const Integer& common) {
  Integer whole;
  auto* out = whole.backend().data();
  mpz_divexact(out, common.backend().data(), mpq_denref(fraction.backend().data()));
  mpz_mul(out, out, mpq_numref(fraction.backend().data()));
  return whole;
}

/// above / below in lowest terms.
inline Rational ratio(Integer above, Integer below) {
  Rational fraction;
  mpz_swap(mpq_numref(fraction.backend().data()), above.backend().data());
  mpz_swap(mpq_denref(fraction.backend().data()), below.backend().data());
  mpq_canonicalize(fraction.backend().data());
  return fraction;
}

}  // namespace hullsvm
