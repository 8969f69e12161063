#pragma once

#include "hullsvm/matrix.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Whether solve_on_core_set() holds its basis for this many rows and columns in little memory.
bool core_set_fits(const Matrix& x);

/// Solves a linear problem with no diagonal terms to about machine precision: Wolfe's method on a
/// core set of rows, with a scan of all rows whenever the core set is solved. `start` is empty
/// (without caps only) or feasible. `rounding` bounds each column's error, for the gap.
Outcome solve_on_core_set(const Matrix& x, std::span<const double> magnitudes,
                          std::span<const double> rounding, const Problem<double>& problem,
                          const Terms<double>& start, Monitor& monitor);

}  // namespace hullsvm
