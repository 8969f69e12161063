#pragma once

#include <vector>

#include "hullsvm/model.hpp"

namespace hullsvm {

/// Up to `count` rows with y (w.x + b) < 1 - allowance, worst first; y is 1 for label 1 and else
/// -1. The comparison is exact. With this, a hard margin can be found for rows that are held in
/// many places: train on a few, add each place's worst violators, and repeat until there are none.
std::vector<Index> worst_violators(const Dataset& data, const Plane<Rational>& plane,
                                   std::size_t count, double allowance = 0);

}  // namespace hullsvm
