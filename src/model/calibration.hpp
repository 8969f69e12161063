#pragma once

#include <span>

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Gives each fit's function a calibration, from the decision values of rows that were held out.
/// False if the monitor stopped it; the calibrations are then the best so far.
bool calibrate(const TrainingSet::Whole& whole, std::span<const Fit> fits,
               std::span<DecisionFunction> functions, Monitor& monitor);

}  // namespace hullsvm
