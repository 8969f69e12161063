#pragma once

#include "hullsvm/number.hpp"

// Steps of big-number arithmetic that GMP does without temporaries. WebAssembly has no GMP.
namespace hullsvm {

/// The number of binary digits; the value is not 0.
int bits_in(const Integer& value);
inline double words_in(const Integer& value) { return value.is_zero() ? 0 : bits_in(value) / 64.0; }

void add_product(Integer& sum, const Integer& a, const Integer& b);
void subtract_product(Integer& sum, const Integer& a, const Integer& b);
/// `divisor` must divide `value`.
void divide_exactly(Integer& quotient, const Integer& value, const Integer& divisor);

void split(const Rational& fraction, Integer& above, Integer& below);
/// Makes `common` a multiple of the fraction's denominator.
void include_denominator(Integer& common, const Rational& fraction);
/// fraction * common, where that is whole.
Integer times_denominator(const Rational& fraction, const Integer& common);
/// above / below in lowest terms.
Rational ratio(Integer above, Integer below);

}  // namespace hullsvm
