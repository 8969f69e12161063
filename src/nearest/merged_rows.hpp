#pragma once

#include <vector>

#include "hullsvm/matrix.hpp"
#include "nearest/variables.hpp"

namespace hullsvm {

/// Copies of a row in one class act as one row with their caps added, so engines solve for that.
class MergedRows {
 public:
  /// `copies` keeps the first_copies() of these rows from one call to the next.
  MergedRows(const Matrix& x, const Problem<double>& problem, std::vector<Index>& copies);

  /// A variable for the first of each row's copies, which holds the weight of all.
  Variables merge(const Terms<double>& weights) const;
  /// Shares out the merged weights, on as few rows as can carry them.
  Terms<double> spread(const Variables& merged) const;
  /// Gives each row its variable's value.
  std::vector<double> repeat(std::span<const double> values) const;

 private:
  const Problem<double>& problem_;
  std::vector<Index> variable_of_;
};

}  // namespace hullsvm
