#pragma once

#include <optional>

#include "data/training_set.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// Rows that occur in both classes are common points under every kernel. Returns weights on such
/// rows alone, if their caps can carry all the mass.
std::optional<NearestPair<Rational>> overlap_by_shared_rows(const TrainingSet& set,
                                                            const TrainOptions& options);

}  // namespace hullsvm
