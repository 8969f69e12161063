#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "hullsvm/kernel.hpp"
#include "hullsvm/number.hpp"
#include "hullsvm/task.hpp"

namespace hullsvm {

/// The nearest pair of the convex hulls.
struct HardMargin {};

enum class Loss { hinge, squared };

/// Minimises |w|^2 / 2 + c * (the sum of the slacks, or of their squares).
struct SoftMargin {
  Number c = 1.0;
  Loss loss = Loss::hinge;
};

/// The nearest pair of the hulls reduced to weights of at most mu.
struct MuMargin {
  Number mu = 1.0;
};

/// MuMargin with mu = 2 / (nu * rows); for one class, 1 / (nu * rows).
struct NuMargin {
  Number nu = 0.5;
};

using Margin = std::variant<HardMargin, SoftMargin, MuMargin, NuMargin>;

/// Regression's errors cost nothing up to epsilon. With nu, epsilon is solved for, so that at most
/// that share of the rows lie outside the tube.
struct Tube {
  std::optional<Number> epsilon{};  ///< Default: 0.1.
  std::optional<Number> nu{};
};

/// Where the plane lies between two reduced hulls: as in the nu-SVM, or halfway along the pair.
enum class Offset { svm, bisector };
enum class Scale { none, standard, minmax };
enum class Solver { hull, qp };
enum class Algorithm { automatic, gilbert, mdm, wolfe };

/// Factors on the row weights of whole classes.
struct ClassWeights {
  bool balanced = false;  ///< Gives all classes the same total weight.
  std::vector<std::pair<std::string, Number>> by_class{};
};

struct Progress {
  std::size_t iterations = 0;
  double seconds = 0;
  std::optional<double> gap;  ///< The latest estimate of the relative duality gap.
  /// For work in parts, such as pairs of classes or folds.
  std::size_t parts_done = 0;
  std::size_t parts = 0;
};

/// A row's weight in its class's hull.
struct RowWeight {
  Index row = 0;
  double weight = 0;
  Index pair = 0;  ///< With more than two classes, the position in Fit::pairs.
};

struct TrainOptions {
  Task task = Task::classify;
  Kernel kernel = Linear{};
  /// Regression takes a C, by default 1. One class takes a nu, by default 0.5, or a mu.
  Margin margin = HardMargin{};
  Tube tube{};
  Offset offset = Offset::svm;
  ClassWeights class_weights{};
  Scale scale = Scale::none;
  Ties ties = Ties::by_values;

  bool probabilities = false;          ///< Calibrate them on five held-out folds.
  std::optional<std::size_t> folds{};  ///< Also cross-validate.
  std::uint64_t seed = 1;              ///< For the folds.

  Solver solver = Solver::hull;
  Algorithm algorithm = Algorithm::automatic;
  bool exact = false;
  /// So many significant digits, for the RBF kernel or any with exact values.
  std::optional<std::size_t> digits{};
  bool check = false;  ///< Also solve by the other route, and compare.

  /// On overlap, also find the range of nu that works, if that is cheap.
  bool finds_contact = false;

  /// The largest violation of the margin conditions, upward plus downward, in units of the
  /// functional margin, of the targets' standard deviation, or of one class's level. Default: 1e-3,
  /// or near machine precision for small problems.
  std::optional<double> tolerance{};
  bool polishes = false;  ///< Small problems go on to that precision even with a tolerance.
  std::optional<double> max_seconds{};
  std::optional<std::size_t> max_iterations{};  ///< For each pair of classes and each fold.
  std::optional<int> threads{};                 ///< Default: every core.
  std::size_t memory_megabytes = 1024;
  /// The alphas of an earlier fit to the same rows; see Fit::warm_start().
  std::vector<RowWeight> warm_start{};
  /// Called about 20 times a second on the calling thread. Returning false stops the run.
  std::function<bool(const Progress&)> on_progress{};
};

}  // namespace hullsvm
