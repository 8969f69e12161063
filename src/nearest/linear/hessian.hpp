#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hullsvm/matrix.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

/// The identity on the columns, plus a weighted sum of v v' over rows, where v is the row followed
/// by minus its group's indicator.
class Hessian {
 public:
  Hessian(const Matrix& x, std::span<const std::uint8_t> group, std::size_t groups);

  void clear();
  /// A negative weight takes a row away again.
  void add(const Terms<double>& rows);

  /// Solves the system in place; false if that fails. `typical_weight` stands in
  /// for the rows of a group that has none.
  bool solve(std::vector<double>& right, double typical_weight);

 private:
  bool factor(double typical_weight);
  void add_sparse(const Terms<double>& rows);
  void add_dense(std::span<const Term<double>> rows);

  const Matrix& x_;
  std::span<const std::uint8_t> group_;
  std::size_t size_;
  std::vector<double> sum_;  // The lower triangle of a square, row by row.
  std::vector<double> factor_;
  bool is_factored_ = false;
  std::array<int, 2> members_{};  // By group.
};

}  // namespace hullsvm
