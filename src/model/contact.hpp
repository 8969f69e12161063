#pragma once

#include "data/training_set.hpp"
#include "hullsvm/train.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// The smallest mu at which the reduced hulls meet, or 0 if they never do. Empty if the monitor
/// stops the search or it needs more than `most_work`.
std::optional<Rational> find_first_contact(const TrainingSet& set, const Kernel& kernel,
                                           Monitor& monitor, double most_work);

}  // namespace hullsvm
