#include "nearest/linear/hessian.hpp"

#include <algorithm>
#include <cmath>

#include "support/dense.hpp"
#include "support/vectors.hpp"

namespace hullsvm {

Hessian::Hessian(const Matrix& x, std::span<const std::uint8_t> group, std::size_t groups)
    : x_(x),
      group_(group),
      size_(x.columns() + groups),
      sum_(size_ * size_),
      factor_(sum_.size()) {}

void Hessian::clear() {
  std::fill(sum_.begin(), sum_.end(), 0.0);
  members_ = {};
  is_factored_ = false;
}

void Hessian::add(const Terms<double>& rows) {
  for (const auto& [row, weight] : rows) {
    members_[group_[row]] += weight > 0 ? 1 : -1;
    is_factored_ = false;
  }
  if (x_.is_sparse()) return add_sparse(rows);
  constexpr std::size_t batch = 128;
  for (std::size_t first = 0; first < rows.size(); first += batch) {
    add_dense(std::span(rows).subspan(first, std::min(batch, rows.size() - first)));
  }
}

void Hessian::add_sparse(const Terms<double>& rows) {
  for (const auto& [index, weight] : rows) {
    const RowView row = x_.row(index);
    const std::size_t mark = x_.columns() + group_[index];
    double* marked = &sum_[mark * size_];
    marked[mark] += weight;
    for (std::size_t a = 0; a < row.size(); ++a) {
      const double scaled = weight * row.values[a];
      double* line = &sum_[row.columns[a] * size_];
      for (std::size_t b = 0; b <= a; ++b) line[row.columns[b]] += scaled * row.values[b];
      marked[row.columns[a]] -= scaled;
    }
  }
}

void Hessian::add_dense(std::span<const Term<double>> rows) {
  const std::size_t count = rows.size();
  std::vector<double> plain(size_ * count);
  std::vector<double> weighted(size_ * count);
  for (std::size_t k = 0; k < count; ++k) {
    const auto values = x_.row(rows[k].index).values;
    for (std::size_t j = 0; j < values.size(); ++j) plain[j * count + k] = values[j];
    plain[(values.size() + group_[rows[k].index]) * count + k] = -1;
  }
  for (std::size_t j = 0; j < size_; ++j) {
    for (std::size_t k = 0; k < count; ++k) {
      weighted[j * count + k] = rows[k].value * plain[j * count + k];
    }
  }
  dense::add_lower_products({sum_.data(), size_}, {weighted.data(), count}, {plain.data(), count},
                            size_, count);
}

bool Hessian::factor(double typical_weight) {
  for (std::size_t i = 0; i < size_; ++i) {
    std::copy_n(&sum_[i * size_], i + 1, &factor_[i * size_]);
    double& diagonal = factor_[i * size_ + i];
    // Rows were added and taken away again, and the ridge covers what rounding left of them.
    constexpr double ridge = 1e-13;
    diagonal += std::abs(diagonal) * ridge;
    if (i < x_.columns()) {
      diagonal += 1;
    } else if (members_[i - x_.columns()] == 0) {
      diagonal += typical_weight;
    }
  }
  return dense::cholesky({factor_.data(), size_}, size_);
}

bool Hessian::solve(std::vector<double>& right, double typical_weight) {
  is_factored_ = is_factored_ || factor(typical_weight);
  if (!is_factored_) return false;
  for (std::size_t i = 0; i < size_; ++i) {
    const double* line = &factor_[i * size_];
    right[i] = (right[i] - vectors::dot(line, right.data(), i)) / line[i];
  }
  for (std::size_t i = size_; i-- > 0;) {
    const double* line = &factor_[i * size_];
    right[i] /= line[i];
    vectors::add_scaled(right.data(), -right[i], line, i);
  }
  return true;
}

}  // namespace hullsvm
