#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

struct Trials;

struct HullAnswer {
  Answer answer;
  std::optional<AlgorithmRun> algorithm_run;
  /// sum alpha y K(row, .) for each row of the set, where the engine has it.
  std::vector<double> projections;
  bool breaks_mercer = false;
};

/// Solves in doubles, and goes on in fractions if asked to or if doubles leave the answer open.
HullAnswer solve_by_hulls(const TrainingSet& set, const TrainOptions& options, Monitor& monitor,
                          Trials* trials = nullptr);

}  // namespace hullsvm
