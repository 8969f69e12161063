#pragma once

#include "data/training_set.hpp"
#include "hullsvm/answer.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// Turns a nearest pair into the classifier, its bounds and its objectives. An exact pair tells of
/// overlap itself.
Answer answer_from(const TrainingSet& set, const TrainOptions& options,
                   const Problem<double>& problem, NearestPair<double> pair, Status status);
Answer answer_from(const TrainingSet& set, const TrainOptions& options,
                   const Problem<Rational>& problem, NearestPair<Rational> pair);

}  // namespace hullsvm
