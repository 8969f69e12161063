#pragma once

#include <optional>
#include <span>

#include "qp/dual.hpp"

// CGAL's exact solver, a generalised simplex method. It has no iteration limit and cannot be
// interrupted, so callers keep to sizes measured to be quick.
namespace hullsvm::qp {

/// Minimises |w|^2 / 2 subject to y (w.x + b) >= 1 on some rows. The multipliers, or the
/// certificate that no plane does it, become weights that sum to 1 in each class.
std::vector<Rational> solve_hard_primal(const TrainingSet& set, std::span<const Index> rows);

std::vector<Rational> solve_dual(const TrainingSet& set, const Kernel& kernel,
                                 const Dual<Rational>& dual);

DualPoint<Rational> point_at(const TrainingSet& set, const Kernel& kernel,
                             std::vector<Rational> alpha);

}  // namespace hullsvm::qp
