#pragma once

#ifndef __EMSCRIPTEN__
#include <boost/multiprecision/gmp.hpp>
#else
#include <boost/multiprecision/cpp_int.hpp>
#endif
#include <optional>
#include <string>
#include <string_view>

namespace hullsvm {

#ifndef __EMSCRIPTEN__
using IntegerBackend = boost::multiprecision::gmp_int;
using RationalBackend = boost::multiprecision::gmp_rational;
#else
using IntegerBackend = boost::multiprecision::cpp_int_backend<>;
using RationalBackend = boost::multiprecision::cpp_rational_backend;
#endif
using Integer = boost::multiprecision::number<IntegerBackend, boost::multiprecision::et_off>;
using Rational = boost::multiprecision::number<RationalBackend, boost::multiprecision::et_off>;

/// The value of a decimal such as "0.1" or "-2e3", or of a fraction such as "1/3". Empty if the
/// text is neither. Throws Error past the limits on digits and exponents.
std::optional<Rational> parse_rational(std::string_view text);

/// The nearest double.
double to_double(const Rational& value);
double to_double(const Integer& above, const Integer& below);
inline double to_double(double value) { return value; }

/// A parameter as the user gave it: a double means that double, and text means what is written.
class Number {
 public:
  Number(double value) : value_(value) {}
  Number(const Rational& value) : value_(to_double(value)), exact_(value) {}

  /// Throws Error if the text is neither a decimal nor a fraction.
  static Number parse(std::string_view text);

  double value() const { return value_; }
  Rational exact() const { return exact_ ? *exact_ : Rational(value_); }

  template <class Scalar>
  Scalar as() const {
    if constexpr (std::is_floating_point_v<Scalar>) {
      return value_;
    } else {
      return exact();
    }
  }

 private:
  double value_;
  std::optional<Rational> exact_;
};

}  // namespace hullsvm
