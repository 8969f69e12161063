#pragma once

#include "kernel/feature_space.hpp"

namespace hullsvm {

/// Whether the kernel has a feature space whatever the rows are.
bool is_always_mercer(const Kernel& kernel);

/// Whether the kernel matrix on a sample of the support rows, or of all rows if there are none,
/// has an eigenvalue that is negative beyond doubt.
bool shows_indefinite(const FeatureSpace& space, const Terms<double>& support);

}  // namespace hullsvm
