#pragma once

#include <optional>
#include <string>

#include "hullsvm/number.hpp"
#include "hullsvm/solution.hpp"

namespace hullsvm {

/// What one route found.
struct Answer {
  Status status = Status::stopped;
  std::optional<StopReason> stop_reason;
  Solution<double> solution;
  /// Present if asked for, or if doubles could not settle the answer.
  std::optional<Solution<Rational>> exact;
  /// For the RBF kernel with TrainOptions::digits: values that are right to so many digits.
  std::optional<Solution<Rational>> many_digits;
  Bounds bounds;
  std::optional<double> gap;  ///< The relative duality gap, where known.
  std::string method;         ///< In words, for reports.
};

}  // namespace hullsvm
