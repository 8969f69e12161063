#pragma once

#include <cmath>
#include <span>

#include "hullsvm/model.hpp"

// From one row's value for each pair of classes to its class and its probabilities.
namespace hullsvm {

inline double probability_of(const Calibration& calibration, double value) {
  return 1 / (1 + std::exp(-(calibration.slope * value + calibration.offset)));
}

/// Each class's votes, plus less than 1/3 that grows with the sum of its values.
void score_classes(std::span<const double> values, Ties ties, std::span<double> scores);

/// The class that scores, or the one value of two classes, stand for.
Index winner_of(std::span<const double> scores, Ties ties);

/// The probabilities that best explain the pairs' own, among those that favour the winner.
void couple_probabilities(std::span<const double> values,
                          std::span<const DecisionFunction> functions, Index winner,
                          std::span<double> probabilities);

}  // namespace hullsvm
