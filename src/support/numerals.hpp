#pragma once

#include <cmath>
#include <string>

#include "hullsvm/number.hpp"

namespace hullsvm {

/// A length from its exact square.
inline double root(const Rational& square) { return std::sqrt(to_double(square)); }

/// Up to seven digits, so that an answer such as 0.4 shows none of its rounding.
std::string brief(double value);
/// The fraction if it is short, and else brief() of its value.
std::string brief(const Rational& value);
/// The value rounded to so many significant digits.
std::string with_digits(const Rational& value, std::size_t digits);
/// "13/20 = 0.65", with only one of the two where the other adds nothing.
std::string brief_with_decimal(const Rational& value);

}  // namespace hullsvm
