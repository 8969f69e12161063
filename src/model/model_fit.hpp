#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Fits every function of a model, and calibrates it if the options ask for that.
Fit fit_model(const TrainingSet::Whole& whole, const TrainOptions& given, Monitor& monitor);

/// How many fits to so many of the rows may run side by side.
std::size_t fits_at_once(const TrainingRows& whole, const TrainOptions& options, std::size_t rows);

}  // namespace hullsvm
