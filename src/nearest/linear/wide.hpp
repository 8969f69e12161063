#pragma once

#include "hullsvm/matrix.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Solves a linear problem with too many columns to factor, one weight at a time against an
/// explicit z. `start` need not be feasible.
Outcome solve_wide(const Matrix& x, const Problem<double>& problem, const Terms<double>& start,
                   const Effort& effort, Monitor& monitor);

}  // namespace hullsvm
