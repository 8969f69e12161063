#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

struct NamedResult {
  Terms<double> weights;  ///< For the problem given.
  AlgorithmRun run;
};

/// Runs Gilbert's algorithm, MDM or Wolfe's method until its bounds meet or its budget of steps is
/// spent. For a linear hard margin in up to three columns it sees only the hulls' vertices.
NamedResult run_named_algorithm(const TrainingSet& set, const TrainOptions& options,
                                const Problem<double>& problem, Monitor& monitor);

}  // namespace hullsvm
