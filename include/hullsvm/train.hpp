#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hullsvm/answer.hpp"
#include "hullsvm/dataset.hpp"
#include "hullsvm/model.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/validation.hpp"

namespace hullsvm {

/// The hull route beside the QP route.
struct CrossCheck {
  bool agrees = false;
  bool exact = false;     ///< Whether fractions were compared.
  double difference = 0;  ///< Relative, in the optimal value.
  std::string method;     ///< That of the second route.
  std::string mismatch;   ///< What differs, if they do not agree.
};

/// Where a named algorithm stood when it ended.
struct AlgorithmRun {
  std::size_t steps = 0;
  Bounds bounds;
  std::optional<std::size_t> hull_vertices;  ///< Set if it ran on the vertices alone.
};

/// The rows inside the slab or on its wrong side, outside the tube, or outside the one class, with
/// their row weights applied.
struct Slack {
  std::size_t rows = 0;
  std::size_t misclassified = 0;
  double total = 0;
  double total_squared = 0;
  double largest = 0;
  bool is_constant = false;  ///< w = 0: every row has the same decision value.
};

/// First contact: the smallest mu at which the reduced hulls meet. A classifier exists for every nu
/// above `nu` and up to `largest_nu`; if those are equal, for none.
struct Contact {
  Rational mu;
  Rational nu;
  Rational largest_nu;
};

struct Fit : Answer {
  TrainOptions options;              ///< As given, with the kernel's defaults filled in.
  std::vector<std::string> classes;  ///< In order; of two, the last is positive.
  /// With more than two classes, the fit of each pair, in the order of the model's functions. They
  /// have the solutions, and this has their worst status, gap and check, and the model.
  std::vector<Fit> pairs;
  std::optional<Model> model;
  std::optional<CrossValidation> validation;
  std::optional<CrossCheck> check;
  std::optional<AlgorithmRun> algorithm_run;
  std::optional<Slack> slack;
  std::optional<Contact> contact;  ///< On overlap, where it is cheap to find.
  /// The kernel matrix is not positive semidefinite. "Optimal" then means stationary only.
  bool breaks_mercer = false;
  std::size_t iterations = 0;
  double seconds = 0;

  /// A value for TrainOptions::warm_start.
  std::vector<RowWeight> warm_start() const;
};

/// The width of the slab between the margins, 2 / |w|; in scaled units if the columns were scaled.
/// Empty where there is no slab.
std::optional<double> width_of(const Fit& fit);

/// Throws Error on bad data or options; overlap and early stops are answers, not errors.
Fit train(const Dataset& data, const TrainOptions& options = {});

}  // namespace hullsvm
