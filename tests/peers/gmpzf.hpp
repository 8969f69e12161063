#pragma once

#include <CGAL/Gmpzf.h>

#include "hullsvm/number.hpp"

namespace hullsvm::testing {

inline Rational rational_of(const CGAL::Gmpzf& value) {
  const Rational significand{Integer(value.man())};
  const Integer power = Integer(1) << std::abs(value.exp());
  return value.exp() >= 0 ? significand * power : significand / power;
}

}  // namespace hullsvm::testing
