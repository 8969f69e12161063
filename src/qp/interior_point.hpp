#pragma once

#include "qp/dual.hpp"
#include "support/monitor.hpp"

namespace hullsvm::qp {

/// Whether the linear kernel's low rank makes the systems smaller than the kernel matrix.
bool uses_low_rank(const TrainingSet& set, const Kernel& kernel);

/// Mehrotra's primal-dual interior-point method, run as far as doubles go.
DualPoint<double> solve_interior(const TrainingSet& set, const Kernel& kernel,
                                 const Dual<double>& dual, Monitor& monitor);

}  // namespace hullsvm::qp
