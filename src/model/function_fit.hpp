#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

struct Trials;

/// Fits one function by the route that the options name, with its slack and its cross-check. The
/// result has no model.
Fit fit_function(const TrainingSet& set, const TrainOptions& given, Monitor& monitor,
                 Trials* trials = nullptr);

/// Whether the fit has a function that doubles can hold.
bool has_function(const Fit& fit);

}  // namespace hullsvm
