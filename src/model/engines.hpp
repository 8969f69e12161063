#pragma once

#include "data/training_set.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

Effort effort_for(const TrainingSet& set, const TrainOptions& options);

bool is_in_range_of_doubles(const TrainingSet& set);

/// A bound on the error of each column's doubles.
std::vector<double> column_rounding(const TrainingSet& set);

/// Solves a problem in floating point, with the engines that suit its kernel and its shape.
/// `start` may be empty and need not be feasible.
Outcome solve_in_doubles(const TrainingSet& set, const Kernel& kernel,
                         const Problem<double>& problem, const Terms<double>& start,
                         const Effort& effort, Monitor& monitor);

/// Assesses the weights as they are.
Outcome outcome_at(const TrainingSet& set, const Kernel& kernel, const Problem<double>& problem,
                   const Terms<double>& weights);

}  // namespace hullsvm
