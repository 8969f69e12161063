#pragma once

#include <vector>

#include "hullsvm/hull.hpp"
#include "hullsvm/number.hpp"

namespace hullsvm {

using ExactPoint = std::vector<Rational>;

/// The hull of at least one point with one, two or three coordinates.
Hull convex_hull(const std::vector<ExactPoint>& points);

/// (b - a) x (c - a)
ExactPoint normal_of(const ExactPoint& a, const ExactPoint& b, const ExactPoint& c);

/// normal . x <= offset inside the hull.
struct HalfSpace {
  ExactPoint normal;
  Rational offset;
};

/// The half-space of a facet, in a hull whose dimension is that of its points.
HalfSpace half_space(const std::vector<ExactPoint>& points, const std::vector<Index>& facet);

}  // namespace hullsvm
