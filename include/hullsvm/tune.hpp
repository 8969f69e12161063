#pragma once

#include <optional>
#include <vector>

#include "hullsvm/train.hpp"

namespace hullsvm {

struct TuneOptions {
  /// The margin's C and the kernel's gamma are searched for. `folds` defaults to 5, `max_seconds`
  /// limits the search, and `max_iterations` each of its fits.
  TrainOptions train{.kernel = Rbf{}, .margin = SoftMargin{}, .scale = Scale::standard};
  /// Default: eight values a factor of 4 apart, in proportion to the targets' spread.
  std::vector<double> cs{};
  /// Default: seven such values around the default gamma.
  std::vector<double> gammas{};
};

struct GridPoint {
  double c = 0;
  std::optional<double> gamma;
  /// The accuracy in cross-validation, or the mean squared error. Empty if the point was too slow.
  std::optional<double> score;
};

struct Tuning {
  std::vector<double> cs;
  std::vector<double> gammas;     ///< Empty for a kernel that has none.
  std::vector<GridPoint> points;  ///< Every C for the first gamma, then for the second, and so on.
  std::size_t best = 0;
  std::optional<StopReason> stop_reason;  ///< Set if the search was cut short.
  double seconds = 0;                     ///< Of the search alone.
  Fit fit;                                ///< Of the best point on all rows, with its validation.
};

/// Searches a grid by cross-validation. Throws Error if no point of it can be finished.
Tuning tune(const Dataset& data, const TuneOptions& options = {});

/// Each row's fold, from 0, as tune() and TrainOptions::folds choose it. Every class is spread
/// evenly. Rows of weight 0 get the number of folds.
std::vector<Index> assign_folds(const Dataset& data, const TrainOptions& options);

}  // namespace hullsvm
