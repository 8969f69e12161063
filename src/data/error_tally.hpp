#pragma once

#include <cmath>

#include "hullsvm/validation.hpp"

namespace hullsvm {

/// Sums up the errors of predicted targets.
class ErrorTally {
 public:
  void add(double target, double predicted, double weight = 1) {
    squared_ += weight * (predicted - target) * (predicted - target);
    absolute_ += weight * std::abs(predicted - target);
    include_targets(weight, target, 0);
  }
  void add(const ErrorTally& other) {
    squared_ += other.squared_;
    absolute_ += other.absolute_;
    include_targets(other.weight_, other.mean_, other.variation_);
  }

  bool is_empty() const { return weight_ == 0; }
  RegressionErrors errors() const {
    if (is_empty()) return {};
    return {squared_ / weight_, absolute_ / weight_,
            variation_ > 0 ? 1 - squared_ / variation_ : 0};
  }

 private:
  void include_targets(double weight, double mean, double variation) {
    if (weight == 0) return;
    const double step = mean - mean_;
    const double share = weight / (weight_ + weight);
    variation_ += variation + step * step * weight_ * share;
    mean_ += step * share;
    weight_ += weight;
  }

  double weight_ = 0;
  double squared_ = 0;
  double absolute_ = 0;
  double mean_ = 0;       // Of the targets.
  double variation_ = 0;  // Their squared deviations, summed.
};

}  // namespace hullsvm
