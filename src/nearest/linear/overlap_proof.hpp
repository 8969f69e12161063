#pragma once

#include <span>

#include "hullsvm/matrix.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// Whether error bounds prove that true weights near these give a common point of the hulls. That
/// takes a full simplex of free rows, which hulls that merely touch do not have.
bool proves_overlap(const Matrix& x, std::span<const double> rounding,
                    const Problem<double>& problem, const Terms<double>& weights);

}  // namespace hullsvm
