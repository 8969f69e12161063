#pragma once

#include <vector>

#include "hullsvm/number.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// Counts operations on machine words, and ends exact work that must stop.
class ExactBudget {
 public:
  /// Thrown by spend().
  struct Spent : std::exception {};

  ExactBudget(Monitor& monitor, double most_work) : monitor_(monitor), left_(most_work) {}

  void spend(double work) {
    constexpr double work_between_checks = 1e6;
    left_ -= work;
    if ((unchecked_ += work) < work_between_checks) return;
    unchecked_ = 0;
    if (left_ < 0 || monitor_.must_hurry()) throw Spent();
  }

 private:
  Monitor& monitor_;
  double left_;
  double unchecked_ = 0;
};

/// Bareiss's elimination of a symmetric integer matrix that grows and shrinks a row at a time.
/// Every entry is a minor of the matrix, so all divisions are exact and no gcd is taken.
class FractionFreeFactor {
 public:
  explicit FractionFreeFactor(ExactBudget& budget) : budget_(budget) {}

  std::size_t size() const { return reduced_.size(); }
  Integer determinant() const { return reduced_.empty() ? Integer(1) : reduced_.back().back(); }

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
};

}  // namespace hullsvm
