#pragma once

#include <optional>

#include "data/training_set.hpp"
#include "nearest/problem.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

struct ExactOptimum {
  NearestPair<Rational> pair;
  std::vector<Index> members;
  std::vector<Sign> freedom;  ///< The way each row's signed weight can move; 0 for members.
};

/// The exact optimum, reached from approximate weights, which may be empty. If they have the
/// right support this is one small linear system and one filtered scan. `rounded` is the same
/// problem in doubles. Empty if the monitor stopped it, or it took more than `most_work`
/// operations on machine words.
std::optional<ExactOptimum> finish_exactly(const TrainingSet& set, const Kernel& kernel,
                                           const Problem<Rational>& problem,
                                           const Problem<double>& rounded,
                                           const Terms<double>& start, Monitor& monitor,
                                           double most_work);

/// The same for the RBF kernel, with its values and the elimination rounded to so many bits.
std::optional<ExactOptimum> finish_to_bits(const TrainingSet& set, const Rbf& kernel,
                                           const Problem<Rational>& problem,
                                           const Problem<double>& rounded,
                                           const Terms<double>& start, Monitor& monitor,
                                           unsigned bits);

}  // namespace hullsvm
