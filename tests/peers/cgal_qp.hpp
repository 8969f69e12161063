#pragma once

#include <functional>

#include "hullsvm/dataset.hpp"

namespace hullsvm::testing {

/// Returns a call of CGAL's QP solver, with its default pricing, on the dual of the linear C-SVM
/// with C = 1. Doubles must hold the rows' products exactly. The call gives the optimal objective.
std::function<Rational()> prepare_cgal_soft_margin(const Dataset& data);

}  // namespace hullsvm::testing
