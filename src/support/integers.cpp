#include "support/integers.hpp"

namespace hullsvm {

#ifndef __EMSCRIPTEN__

namespace {

template <class Number>
auto raw(Number& number) {
  return number.backend().data();
}

}  // namespace

int bits_in(const Integer& value) { return static_cast<int>(mpz_sizeinbase(raw(value), 2)); }

void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(raw(sum), raw(a), raw(b));
}

void subtract_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_submul(raw(sum), raw(a), raw(b));
}

void divide_exactly(Integer& quotient, const Integer& value, const Integer& divisor) {
  mpz_divexact(raw(quotient), raw(value), raw(divisor));
}

void split(const Rational& fraction, Integer& above, Integer& below) {
  mpz_set(raw(above), mpq_numref(raw(fraction)));
  mpz_set(raw(below), mpq_denref(raw(fraction)));
}

void include_denominator(Integer& common, const Rational& fraction) {
  const auto* below = mpq_denref(raw(fraction));
  if (mpz_divisible_p(raw(common), below) == 0) mpz_lcm(raw(common), raw(common), below);
}

Integer times_denominator(const Rational& fraction, const Integer& common) {
  Integer whole;
  mpz_divexact(raw(whole), raw(common), mpq_denref(raw(fraction)));
  mpz_mul(raw(whole), raw(whole), mpq_numref(raw(fraction)));
  return whole;
}

Rational ratio(Integer above, Integer below) {
  Rational fraction;
  mpz_swap(mpq_numref(raw(fraction)), raw(above));
  mpz_swap(mpq_denref(raw(fraction)), raw(below));
  mpq_canonicalize(raw(fraction));
  return fraction;
}

#else

int bits_in(const Integer& value) { return static_cast<int>(msb(abs(value))) + 1; }
void add_product(Integer& sum, const Integer& a, const Integer& b) { sum += a * b; }
void subtract_product(Integer& sum, const Integer& a, const Integer& b) { sum -= a * b; }

void divide_exactly(Integer& quotient, const Integer& value, const Integer& divisor) {
  quotient = value / divisor;
}

void split(const Rational& fraction, Integer& above, Integer& below) {
  above = numerator(fraction);
  below = denominator(fraction);
}

void include_denominator(Integer& common, const Rational& fraction) {
  common = lcm(common, denominator(fraction));
}

Integer times_denominator(const Rational& fraction, const Integer& common) {
  return common / denominator(fraction) * numerator(fraction);
}

Rational ratio(Integer above, Integer below) {
  return below < 0 ? Rational(-above, -below) : Rational(above, below);
}

#endif

}  // namespace hullsvm
