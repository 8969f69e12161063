#pragma once

#include <functional>

#include "hullsvm/dataset.hpp"

namespace hullsvm::testing {

/// Returns a call of CGAL's Polytope_distance_d with Gmpzf, which gives the exact squared distance
/// between the classes' hulls. The points are converted beforehand.
std::function<Rational()> prepare_cgal_distance(const Dataset& data);

}  // namespace hullsvm::testing
