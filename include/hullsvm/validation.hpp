#pragma once

#include <cstddef>
#include <vector>

#include "hullsvm/matrix.hpp"

namespace hullsvm {

/// How far predicted targets are from the true ones.
struct RegressionErrors {
  double mean_squared = 0;
  double mean_absolute = 0;
  double r_squared = 0;  ///< 1 - mean_squared / the targets' variance; 0 if they do not vary.
};

/// Each row as it is predicted by a model that was scaled and trained without the row's fold. Rows
/// count by their row weights.
struct CrossValidation {
  std::size_t folds = 0;
  /// Those whose model is not the optimum. If a fold has no model at all, its rows are not counted.
  std::size_t unfinished_folds = 0;
  /// By true class and then by predicted class, as in Fit::classes.
  std::vector<std::vector<double>> confusion;
  double accuracy = 0;  ///< For one class, the share of rows that fall inside.
  RegressionErrors errors;
};

}  // namespace hullsvm
