#include "nearest/linear/overlap_proof.hpp"

#include <Eigen/LU>

namespace hullsvm {

// The conditions are A a = b: one per column, and one per class. Let B be a computed inverse of
// the free rows' part of A. If |I - A B| <= 1/2 for the true A, a solution lies within 2 |B| |r|
// of the weights, where r is their residual. It is a common point if that keeps them in range.
bool proves_overlap(const Matrix& x, std::span<const double> rounding,
                    const Problem<double>& problem, const Terms<double>& weights) {
  using Eigen::Index;
  const auto columns = static_cast<Index>(x.columns());
  using WideVector = Eigen::Matrix<long double, Eigen::Dynamic, 1>;
  WideVector sum = WideVector::Zero(columns + 2);
  Eigen::VectorXd size = Eigen::VectorXd::Zero(columns + 2);
  const auto lifted = [&](const Term<double>& term) {
    Eigen::VectorXd column = Eigen::VectorXd::Zero(columns + 2);
    const RowView row = x.row(term.index);
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      column[row.column(cell)] = row.values[cell];
    }
    column[columns + static_cast<Index>(problem.group(term.index))] = 1;
    return column;
  };
  Terms<double> free;
  std::vector<double> room;
  for (const auto& term : weights) {
    if (std::abs(term.value) < epsilon) continue;  // Its true weight may be 0, so try it with none.
    const Eigen::VectorXd column = lifted(term);
    sum += term.value * column.cast<long double>();
    size = size.cwiseMax(column.cwiseAbs());
    const double weight = std::abs(term.value);
    const double cap = problem.caps ? (*problem.caps)[term.index] : infinity;
    if (weight >= cap) continue;
    free.push_back(term);
    room.push_back(std::min(weight, cap - weight));
  }
  sum.tail<2>() -=
      Eigen::Vector2d(problem.group_sum(0), problem.one_class ? 0 : problem.group_sum(1))
          .cast<long double>();
  const Eigen::VectorXd residual = sum.cast<double>();

  std::vector<Index> live;  // Columns of zeros set no condition.
  // Of the entries, of the caps, and of the sum above.
  double relative_error =
      epsilon + std::numeric_limits<long double>::epsilon() * real(weights.size() + 2);
  for (Index j = 0; j < columns + 2; ++j) {
    if (size[j] == 0) continue;
    live.push_back(j);
    if (j < columns) {
      relative_error = std::max(relative_error, rounding[static_cast<std::size_t>(j)] / size[j]);
    }
  }
  if (live.size() != free.size()) return false;

  const auto count = static_cast<Index>(free.size());
  Eigen::MatrixXd a(count, count);
  for (Index k = 0; k < count; ++k) {
    a.col(k) = lifted(free[static_cast<std::size_t>(k)])(live).cwiseQuotient(size(live));
  }
  const Eigen::MatrixXd inverse = a.partialPivLu().inverse();
  const Eigen::VectorXd inverse_rows = inverse.cwiseAbs().rowwise().sum();
  const double defect = (Eigen::MatrixXd::Identity(count, count) - a * inverse)
                            .cwiseAbs()
                            .rowwise()
                            .sum()
                            .maxCoeff() +
                        (relative_error + epsilon * real(free.size() + 2)) * inverse_rows.sum();
  const double missed = residual(live).cwiseQuotient(size(live)).cwiseAbs().maxCoeff() +
                        4 * relative_error * problem.mass.value_or(1);
  const Eigen::Map<const Eigen::VectorXd> allowed(room.data(), count);
  return inverse.allFinite() && defect <= 0.5 &&
         (2 * missed * inverse_rows.array() < allowed.array()).all();
}

}  // namespace hullsvm
