#pragma once

#include <functional>
#include <vector>

#include "hullsvm/model.hpp"

namespace hullsvm {

/// A linear model's functions as one table, with a line for each column that any of them uses.
class Planes {
 public:
  /// `parts` must outlive this.
  explicit Planes(const ModelParts& parts);

  /// The exact value of a row's cell.
  using ExactCell = std::function<Rational(std::size_t row, std::size_t cell)>;

  /// Each function's value at `row`, which has the given position for `exact_cell`.
  void evaluate(RowView row, std::size_t position, const ExactCell& exact_cell, double* out) const;
  /// The same for the rows from begin to end, in parallel.
  void evaluate(const Matrix& rows, std::size_t begin, std::size_t end, const ExactCell& exact_cell,
                double* out) const;

 private:
  /// Null for a column that has no part in any function.
  const double* line(Index column) const;

  const std::vector<DecisionFunction>& functions_;
  std::vector<Index> columns_;  // Empty if every column has a line.
  std::vector<double> table_;
  std::size_t lines_ = 0;
  bool has_exact_planes_ = false;
};

}  // namespace hullsvm
