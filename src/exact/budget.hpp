#pragma once

#include <exception>

#include "support/monitor.hpp"

namespace hullsvm {

/// Counts operations on machine words, and ends exact work that must stop.
class ExactBudget {
 public:
  /// Thrown by spend().
  struct Spent : std::exception {};

  ExactBudget(Monitor& monitor, double most_work) : monitor_(monitor), left_(most_work) {}

  void spend(double work) {
    constexpr double work_between_checks = 1e6;
    left_ -= work;
    if ((unchecked_ += work) < work_between_checks) return;
    unchecked_ = 0;
    if (left_ < 0 || monitor_.must_hurry()) throw Spent();
  }

 private:
  Monitor& monitor_;
  double left_;
  double unchecked_ = 0;
};

}  // namespace hullsvm
