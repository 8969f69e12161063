#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"

namespace hullsvm {

/// Compares two routes' answers: as fractions if both have them, and else within what their own
/// gaps allow.
CrossCheck compare(const TrainingSet& set, const Answer& first, const Answer& second,
                   double tolerance);

}  // namespace hullsvm
