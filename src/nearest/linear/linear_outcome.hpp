#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hullsvm/matrix.hpp"
#include "nearest/variables.hpp"

namespace hullsvm {

/// The rows in the form that suits linear solvers: sparse if most cells are zero, and else dense
/// and moved to the origin, which two classes do not notice.
class CentredRows {
 public:
  CentredRows(const Matrix& x, const Problem<double>& problem);

  const Matrix& matrix() const { return own_ ? *own_ : given_; }
  /// Empty if the rows were not moved.
  const std::vector<double>& centre() const { return centre_; }

 private:
  const Matrix& given_;
  std::optional<Matrix> own_;
  std::vector<double> centre_;
};

/// Makes the weights feasible and assesses them, in the frame of the rows as given. `z` is empty,
/// or is a better value than the weighted sum of the rows.
Outcome linear_outcome(const CentredRows& rows, const Problem<double>& problem,
                       Variables& variables, std::span<const double> z);

}  // namespace hullsvm
