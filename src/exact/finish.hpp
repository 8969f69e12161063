#pragma once

#include <optional>

#include "data/training_set.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// The exact optimum, reached from approximate weights, which may be empty. If they have the
/// right support this is one small linear system and one filtered scan. `rounded` is the same
/// problem in doubles. Empty if the monitor stopped it, or it took more than `most_work`
/// operations on machine words.
std::optional<NearestPair<Rational>> finish_exactly(const TrainingSet& set, const Kernel& kernel,
                                                    const Problem<Rational>& problem,
                                                    const Problem<double>& rounded,
                                                    const Terms<double>& start, Monitor& monitor, double most_work);

}  // namespace hullsvm
