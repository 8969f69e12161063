#pragma once

#include "hullsvm/matrix.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Solves a linear problem with caps or diagonal terms and few enough columns to factor. `start`
/// need not be feasible.
Outcome solve_by_newton(const Matrix& x, const Problem<double>& problem, const Terms<double>& start,
                        const Effort& effort, Monitor& monitor);

}  // namespace hullsvm
