#pragma once

#include "kernel/feature_space.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Solves a problem in feature space, a core set at a time. `start` need not be feasible. If
/// `convex` is false, the kernel matrix is known to be indefinite and is never factored.
Outcome solve_in_feature_space(const FeatureSpace& space, const Problem<double>& problem,
                               const Terms<double>& start, const Effort& effort, bool convex,
                               Monitor& monitor);

}  // namespace hullsvm
