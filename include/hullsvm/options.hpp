#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "hullsvm/kernel.hpp"
#include "hullsvm/number.hpp"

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

/// MuMargin with mu = 2 / (nu * rows).
struct NuMargin {
  Number nu = 0.5;
};

using Margin = std::variant<HardMargin, SoftMargin, MuMargin, NuMargin>;

/// Where the plane lies between two reduced hulls: as in the nu-SVM, or halfway along the pair.
enum class Offset { svm, bisector };
enum class Scale { none, standard, minmax };
enum class Solver { hull, qp };
enum class Algorithm { automatic, gilbert, mdm, wolfe };

/// Factors on the row weights of whole classes.
struct ClassWeights {
  bool balanced = false;  ///< Gives both classes the same total weight.
  std::vector<std::pair<std::string, Number>> by_class{};
};

struct Progress {
  std::size_t iterations = 0;
  double seconds = 0;
  std::optional<double> gap;  ///< The latest estimate of the relative duality gap.
};

/// A row's weight in its class's hull.
struct RowWeight {
  Index row = 0;
  double weight = 0;
};

struct TrainOptions {
  Kernel kernel = Linear{};
  Margin margin = HardMargin{};
  Offset offset = Offset::svm;
  ClassWeights class_weights{};
  Scale scale = Scale::none;

  Solver solver = Solver::hull;
  Algorithm algorithm = Algorithm::automatic;
  bool exact = false;
  /// So many significant digits, for the RBF kernel or any with exact values.
  std::optional<std::size_t> digits{};
  bool check = false;  ///< Also solve by the other route, and compare.

  bool finds_contact =
      false;  ///< On overlap, also find the range of nu that works, if that is cheap.

  /// The largest violation of the margin conditions, upward plus downward, in units of the
  /// functional margin. Default: 1e-3, or near machine precision for small problems.
  std::optional<double> tolerance{};
  std::optional<double> max_seconds{};
  std::optional<std::size_t> max_iterations{};
  std::optional<int> threads{};  ///< Default: every core.
  std::size_t memory_megabytes = 1024;
  /// The alphas of an earlier fit to the same rows; see Fit::warm_start().
  std::vector<RowWeight> warm_start{};
  /// Called about 20 times a second on the calling thread. Returning false stops the run.
  std::function<bool(const Progress&)> on_progress{};
};

}  // namespace hullsvm
