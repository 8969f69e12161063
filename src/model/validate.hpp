#pragma once

#include "data/training_set.hpp"
#include "hullsvm/options.hpp"

namespace hullsvm {

/// Throws Error for options that are out of range or do not go together.
void check_options(const TrainOptions& options);

/// Throws Error if there are too many classes, or they look like measurements.
void check_classes(const TrainingRows& whole);

/// Fills in the defaults of the kernel and of the task.
TrainOptions with_defaults(const TrainingRows& whole, TrainOptions options);

/// Also checks the options against the rows.
TrainOptions complete_options(const TrainingSet& set, TrainOptions options);

}  // namespace hullsvm
