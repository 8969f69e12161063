#pragma once

#include <functional>

#include "exact/budget.hpp"
#include "exact/finish.hpp"
#include "hullsvm/path.hpp"

namespace hullsvm {

/// Follows the optimum of a nearest-pair problem as its caps grow in proportion. `problem` has the
/// caps of mu = 1, and `start` is the optimum at `first`. Each breakpoint up to `last` or to first
/// contact goes to `report`, in rows of the set and without nu. Throws ExactBudget::Spent.
void follow_path(const TrainingSet& set, const Kernel& kernel, const Problem<Rational>& problem,
                 const ExactOptimum& start, const Rational& first, const Rational& last,
                 ExactBudget& budget, const std::function<void(Breakpoint)>& report);

/// As C grows without end, the weights of a C margin come to grow in proportion and z stops. If
/// `optimum` is in that last stretch, returns the mass that those weights have at its caps.
std::optional<Rational> limiting_mass(const TrainingSet& set, const Kernel& kernel,
                                      const Problem<Rational>& problem, const ExactOptimum& optimum,
                                      ExactBudget& budget);

}  // namespace hullsvm
