#pragma once

#include <vector>

#include "exact/budget.hpp"
#include "hullsvm/number.hpp"

namespace hullsvm {

/// Bareiss's elimination of a symmetric integer matrix that grows and shrinks a row at a time.
/// Every entry is a minor of the matrix, so all divisions are exact and no gcd is taken.
class FractionFreeFactor {
 public:
  explicit FractionFreeFactor(ExactBudget& budget) : budget_(budget) {}

  std::size_t size() const { return reduced_.size(); }
  Integer determinant() const { return reduced_.empty() ? Integer(1) : reduced_.back().back(); }

  const std::vector<Integer>& row(std::size_t position) const { return given_[position]; }

  /// Adds a row, given up to its diagonal entry. Only the last leading minor may be 0.
  void append(std::vector<Integer> row);
  void remove(std::size_t position);

  /// The solution of (the leading b.size() rows and columns) x = b, times their determinant.
  std::vector<Integer> solve(std::vector<Integer> b) const;

 private:
  void eliminate(std::vector<Integer>& column, bool ends_on_diagonal) const;

  ExactBudget& budget_;
  std::vector<std::vector<Integer>> given_;
  std::vector<std::vector<Integer>> reduced_;
  mutable Integer scratch_;  // Keeps its memory between steps.
};

}  // namespace hullsvm
