#pragma once

#include "data/training_set.hpp"
#include "hullsvm/answer.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Throws Error if the problem is too large for the QP route.
void check_qp_size(const TrainingSet& set, const TrainOptions& options);

/// Solves the model's quadratic program: exactly where that is quick, and else by an
/// interior-point method. It shares only the data and the kernel with the hull route.
Answer solve_by_qp(const TrainingSet& set, const TrainOptions& options, Monitor& monitor);

}  // namespace hullsvm
