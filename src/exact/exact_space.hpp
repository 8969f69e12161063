#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "data/training_set.hpp"
#include "exact/budget.hpp"
#include "hullsvm/kernel.hpp"

namespace hullsvm {

/// The rows in a feature space with rational inner products, and one vector z in it. z is the sum
/// of an anchor, which changes seldom, and a loose part of few rows.
class ExactSpace {
 public:
  using Weights = std::map<Index, Rational>;

  virtual ~ExactSpace() = default;

  /// scale(i) * scale(j) * K(i, j) is whole, and is scaled_product(i, j).
  virtual Integer scale(Index row) = 0;
  virtual Integer scaled_product(Index a, Index b) = 0;

  /// Adds factor times the sum of the rows, which are of one class.
  virtual void add_to_anchor(std::span<const Index> rows, const Rational& factor) = 0;
  virtual Rational anchor_projection(Index row) = 0;
  virtual void set_loose_part(const Weights& terms) = 0;
  virtual Rational projection(Index row) = 0;

  /// Prepares estimate() for the present z, and returns a bound on its errors.
  virtual double prepare_estimates() = 0;
  /// Projections in doubles. It may be called from several threads.
  virtual void estimate(std::size_t begin, std::size_t end, double* out) const = 0;

  /// z's product with the part of it that each class contributes.
  virtual std::array<Rational, 2> class_products() = 0;
  /// Those parts themselves, and z; empty unless the kernel is linear.
  virtual std::array<std::vector<Rational>, 2> class_sums() { return {}; }
  virtual std::vector<Rational> z() { return {}; }
};

/// The RBF kernel with its values rounded to an even number of bits.
std::unique_ptr<ExactSpace> make_rounded_space(const TrainingSet& set, const Rbf& kernel,
                                               unsigned bits, ExactBudget& budget);

/// The kernel must have exact values. `set` must outlive the space.
std::unique_ptr<ExactSpace> make_exact_space(const TrainingSet& set, const Kernel& kernel,
                                             ExactBudget& budget);

}  // namespace hullsvm
