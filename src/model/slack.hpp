#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"

namespace hullsvm {

/// `projections` is empty or gives the kernel sums at the set's rows.
Slack measure_slack(const TrainingSet& set, const Fit& fit, std::vector<double> projections);

}  // namespace hullsvm
