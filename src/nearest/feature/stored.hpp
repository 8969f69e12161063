#pragma once

#include <optional>
#include <vector>

#include "kernel/feature_space.hpp"
#include "nearest/variables.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Up to this many rows, the whole kernel matrix costs less than rounds of core sets.
inline constexpr std::size_t most_stored_rows = 1000;

/// Improves the weights against a stored kernel matrix. Returns their projections if they then meet
/// the tolerance, and nothing if the problem needs the full engine.
std::optional<std::vector<double>> solve_with_stored_matrix(const FeatureSpace& space,
                                                            const Problem<double>& problem,
                                                            Variables& variables,
                                                            const Effort& effort, bool convex,
                                                            Monitor& monitor);

}  // namespace hullsvm
