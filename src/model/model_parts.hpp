#pragma once

#include <span>

#include "data/training_rows.hpp"
#include "hullsvm/train.hpp"

namespace hullsvm {

/// The model with a function for each of the fits, which were made on some of these rows.
ModelParts parts_of(const TrainingRows& whole, std::span<const Fit> fits);

}  // namespace hullsvm
