#pragma once

#include <algorithm>
#include <vector>

#include "support/numeric.hpp"

namespace hullsvm {

/// The weights of a reduced hull's extreme point: each row in turn, best first, takes as much of
/// the mass as its cap allows. `before` orders the rows, and `cap(row)` gives their caps.
template <class Scalar, class Before, class Cap>
Terms<Scalar> extreme_weights(std::vector<Index> rows, const Before& before, const Cap& cap,
                              const Scalar& mass = 1) {
  const auto after = [&](Index a, Index b) { return before(b, a); };
  std::make_heap(rows.begin(), rows.end(), after);
  Terms<Scalar> weights;
  for (Scalar left = mass; left > 0 && !rows.empty(); rows.pop_back()) {
    std::pop_heap(rows.begin(), rows.end(), after);
    weights.push_back({rows.back(), std::min<Scalar>(left, cap(rows.back()))});
    left -= weights.back().value;
  }
  return weights;
}

}  // namespace hullsvm
