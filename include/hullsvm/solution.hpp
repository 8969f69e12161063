#pragma once

#include <optional>
#include <vector>

#include "hullsvm/matrix.hpp"

namespace hullsvm {

enum class Status {
  optimal,  ///< The weights give the nearest pair, and the gap proves it.
  overlap,  ///< The weights give one point of both hulls: no such classifier exists.
  stopped,  ///< The weights are the best found so far.
};

enum class StopReason {
  iteration_limit,
  time_limit,
  interrupted,
  stalled,     ///< Further steps made no progress.
  unresolved,  ///< The hulls are closer than doubles resolve.
  not_mercer,  ///< A negative squared distance: the kernel has no feature space.
};

template <class Scalar>
struct SupportRow {
  Index row = 0;    ///< Position in the Dataset.
  Scalar weight{};  ///< Weights sum to 1 in each class.
  Scalar alpha{};   ///< 0 on overlap. In regression it has the sign of the row's error.
};

/// The answer, in doubles or in fractions. The classifier is f(x) = sum alpha y K(row, x) + b.
/// The other tasks have y = 1. One class's alphas are at most the row weights, and its negative
/// point is the origin.
template <class Scalar>
struct Solution {
  std::vector<SupportRow<Scalar>> support;  ///< In row order.
  Scalar distance_squared{};                ///< In scaled units, if the columns were scaled.
  std::optional<Scalar> b;                  ///< Empty when there is no classifier.

  /// For the linear kernel, in the units of the data.
  std::vector<Scalar> w, positive_point, negative_point;
  /// Empty, except for sparse data of over a million columns, or over a thousand in one pair of
  /// many classes. Those vectors then hold just these.
  std::vector<Index> columns;

  /// For hard and C margins. The optimum lies between the two.
  std::optional<Scalar> objective, dual_objective;
  /// For soft margins: the values that give this same classifier.
  std::optional<Scalar> mu, nu, c;
  std::optional<Scalar> epsilon;  ///< Regression: half the height of the tube.
};

/// The distance between the hulls lies between these.
struct Bounds {
  double lower = 0;
  double upper = 0;
};

}  // namespace hullsvm
