#pragma once

#ifndef __EMSCRIPTEN__
#include <boost/multiprecision/mpfr.hpp>
#else
#include <boost/multiprecision/cpp_bin_float.hpp>
#endif

#include "hullsvm/number.hpp"
#include "support/fail.hpp"

namespace hullsvm {

#ifndef __EMSCRIPTEN__

using Digits50 = boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<50>,
                                               boost::multiprecision::et_off>;

/// exp(exponent) * 2^bits, to the nearest whole number. The exponent is at most 0.
inline Integer scaled_exponential(const Rational& exponent, unsigned bits) {
  boost::multiprecision::mpfr_float value;
  auto* raw = value.backend().data();
  mpfr_set_prec(raw, bits + 64);
  mpfr_set_q(raw, exponent.backend().data(), MPFR_RNDN);
  mpfr_exp(raw, raw, MPFR_RNDN);
  mpfr_mul_2ui(raw, raw, bits, MPFR_RNDN);
  Integer whole;
  mpfr_get_z(whole.backend().data(), raw, MPFR_RNDN);
  return whole;
}

inline constexpr bool has_any_precision = true;

#else

using Digits50 = boost::multiprecision::cpp_bin_float_50;

inline Integer scaled_exponential(const Rational& /*exponent*/, unsigned /*bits*/) {
  fail("the browser has no floats of any precision.");
}

inline constexpr bool has_any_precision = false;

#endif

}  // namespace hullsvm
