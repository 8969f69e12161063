#pragma once

// Every model is translated into this one problem. With weights a_i >= 0, signs y_i and
// z = sum a_i y_i phi(x_i):
//
//   minimise   |z|^2 / 2 + sum (diagonal_i a_i^2 / 2 + linear_i a_i)
//   subject to a_i <= cap_i, and the weights of each class summing to the same mass.
//
// The solvers work with the signed weights y_i a_i. Their gradient is z.phi(x_i) plus the row's
// own terms. At the optimum each group of rows has a level: the gradient is at least the level
// where a signed weight can rise, and at most the level where it can fall.

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "data/training_set.hpp"
#include "hullsvm/solution.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

/// A value for each row, stored once if all are the same.
template <class Scalar>
class PerRow {
 public:
  PerRow() : values_(1) {}
  explicit PerRow(Scalar value) : values_{std::move(value)} {}
  explicit PerRow(std::vector<Scalar> values) : values_(std::move(values)) {}

  const Scalar& operator[](std::size_t row) const { return values_[is_uniform() ? 0 : row]; }
  bool is_uniform() const { return values_.size() == 1; }
  bool is_zero() const { return is_uniform() && values_[0] == 0; }
  double largest_size() const {
    double largest = 0;
    for (const Scalar& value : values_) largest = std::max(largest, std::abs(to_double(value)));
    return largest;
  }

 private:
  std::vector<Scalar> values_;
};

template <class Scalar>
struct Problem {
  std::vector<Sign> signs;
  /// Fixed or free. With rows of one class only, it is fixed and the other hull is the origin.
  std::optional<Scalar> mass;
  bool one_class = false;
  std::optional<PerRow<Scalar>> caps;
  PerRow<Scalar> linear;
  PerRow<Scalar> diagonal;  ///< Zero if there are caps.
  double unit = 1;          ///< Of the tolerance, where there is a linear term.

  std::size_t size() const { return signs.size(); }

  /// A group is a set of rows whose signed weights have a fixed sum.
  std::size_t groups() const { return mass && !one_class ? 2 : 1; }
  std::size_t group(std::size_t row) const { return groups() == 2 ? side_of(signs[row]) : 0; }
  Scalar group_sum(std::size_t group) const {
    if (!mass) return Scalar(0);
    return groups() == 2 && group == 0 ? Scalar(-*mass) : *mass;
  }

  /// The end of a signed weight's range; empty if it has none on that side.
  std::optional<Scalar> bound(std::size_t row, bool upper) const {
    if ((signs[row] > 0) != upper) return Scalar(0);
    if (!caps) return std::nullopt;
    return upper ? (*caps)[row] : Scalar(-(*caps)[row]);
  }
  /// The linear term's part in the gradient of a signed weight.
  Scalar slope(std::size_t row) const {
    return signs[row] > 0 ? linear[row] : Scalar(-linear[row]);
  }

  /// Whether this asks for the nearest pair of two hulls, or of one and the origin, and nothing
  /// else, so that z = 0 means overlap.
  bool is_plain_pair() const { return mass && linear.is_zero(); }
};

/// Weights for a Problem, with what is needed to turn them into a classifier and its proof.
template <class Scalar>
struct NearestPair {
  Terms<Scalar> weights;           ///< Signed, not zero, in row order.
  std::array<Scalar, 2> levels{};  ///< By group.
  Scalar norm_squared{};           ///< |z|^2, with the diagonal terms.
  Scalar middle{};                 ///< z.(p + q) / 2, for a mass of 1.
  /// The duality gap: the objective is at most this far above its minimum. Empty if unknown.
  std::optional<Scalar> gap;
  /// Linear kernel only: z, more accurate than the sum of its terms, and each class's part in it.
  std::vector<Scalar> z;
  std::array<std::vector<Scalar>, 2> class_sums;
};

/// What a floating-point engine returns.
struct Outcome {
  NearestPair<double> pair;
  std::optional<StopReason> stop;
  std::vector<double> projections;  ///< z.phi of every row, if the engine has them.
  const char* method = "";
  bool breaks_mercer = false;
};

struct Trials;

/// How far an engine should go.
struct Effort {
  double tolerance = 1e-3;
  bool to_precision = false;  ///< Past the tolerance, as far as doubles go.
  std::size_t memory_bytes = 0;
  Trials* trials = nullptr;  ///< Set if the fit is one of them.
};

}  // namespace hullsvm
