#pragma once

#include "data/training_set.hpp"
#include "hullsvm/options.hpp"

namespace hullsvm {

/// Throws Error for options that are out of range or do not go together.
void check_options(const TrainOptions& options);

/// Checks the options against the data, and fills in the kernel's defaults.
TrainOptions complete_options(const TrainingSet& set, TrainOptions options);

}  // namespace hullsvm
