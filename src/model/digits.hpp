#pragma once

#include <optional>

#include "data/training_set.hpp"
#include "hullsvm/answer.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// An RBF answer to options.digits, from one in doubles. It raises the precision until two runs
/// agree. Empty if they never do, or the monitor stops it.
std::optional<Answer> finish_to_digits(const TrainingSet& set, const TrainOptions& options,
                                       const Problem<double>& rounded, const Outcome& outcome,
                                       Monitor& monitor);

}  // namespace hullsvm
