#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/solution.hpp"

namespace hullsvm {

enum class Arithmetic { float32, float64, digits50, exact };

/// A row of the data with a weight. Every number of a trace is the exact value that its arithmetic
/// held.
struct TracedRow {
  Index row = 0;
  Rational weight;
};

/// A step, and the state after it. Step 0 is the start: each class's weight on its first rows.
struct TraceStep {
  std::vector<TracedRow> toward;  ///< The vertex or the row that was chosen.
  std::vector<TracedRow> away;    ///< The row that gave weight, or the vertices that were dropped.
  Rational length;  ///< Gilbert: the share of the way. MDM: the weight moved. Wolfe: the new share.
  std::vector<TracedRow> weights;
  Rational lower_squared;  ///< The squares of this z's bounds on the distance.
  Rational upper_squared;
  std::size_t digits = 0;  ///< Of the longest denominator among the weights, in exact arithmetic.
};

enum class TraceEnd { converged, stalled, step_limit, size_limit, time_limit, interrupted };
enum class Separation { separable, overlap, undecided };

struct Trace {
  Algorithm algorithm = Algorithm::gilbert;
  Arithmetic arithmetic = Arithmetic::float64;
  std::vector<TraceStep> steps;
  TraceEnd end = TraceEnd::converged;
  Separation verdict = Separation::undecided;  ///< As this arithmetic sees it.
};

/// The same run in several arithmetics, beside the true answer.
struct TraceComparison {
  TrainOptions options;  ///< Completed. A C margin has become its mu.
  std::vector<Trace> traces;
  /// Exact for a kernel with exact values, and else good to 60 digits. Empty if it is out of reach.
  std::optional<Rational> distance_squared;

  /// How far a trace's last upper bound is from the distance: relative, or absolute on overlap.
  std::optional<double> error_of(const Trace& trace) const;
};

/// Exact Gilbert and MDM need not end, and their fractions grow fast. They stop past this size.
inline constexpr std::size_t most_traced_digits = 2000;
inline constexpr std::size_t default_traced_steps = 100;

/// Runs options.algorithm on all rows, uncentred, and records each step. options.max_iterations
/// limits the steps, and options.tolerance the relative difference of the bounds.
TraceComparison trace(const Dataset& data, const TrainOptions& options,
                      const std::vector<Arithmetic>& arithmetics = {Arithmetic::float64});

}  // namespace hullsvm
