#include "exact/rounded_system.hpp"

#include "support/integers.hpp"

namespace hullsvm {

Integer RoundedSystem::fixed(const Rational& value) const {
  return numerator(value) * (Integer(1) << bits_) / denominator(value);
}

Rational RoundedSystem::fraction(Integer value) const {
  return ratio(std::move(value), Integer(1) << bits_);
}

Rational RoundedSystem::resolution() const { return fraction(Integer(1) << (bits_ / 3)); }

void RoundedSystem::solve_lower(Vector& b) const {
  const double words = 4 + bits_ / 64.0;
  for (std::size_t i = 0; i < b.size(); ++i) {
    budget_.spend(words * words * real(i));
    b[i] *= Integer(1) << bits_;
    for (std::size_t j = 0; j < i; ++j) subtract_product(b[i], factor_[i][j], b[j]);
    b[i] /= factor_[i][i];
  }
}

void RoundedSystem::solve_upper(Vector& b) const {
  for (std::size_t i = b.size(); i-- > 0;) {
    b[i] *= Integer(1) << bits_;
    for (std::size_t j = i + 1; j < b.size(); ++j) subtract_product(b[i], factor_[j][i], b[j]);
    b[i] /= factor_[i][i];
  }
}

bool RoundedSystem::extend_factor(Vector& column) {
  const Index row = members_[factor_.size()];
  const Integer one = Integer(1) << bits_;
  column.clear();
  for (std::size_t k = 0; k < factor_.size(); ++k) {
    const bool shares_group = problem_.group(members_[k]) == problem_.group(row);
    column.push_back(space_.scaled_product(row, members_[k]) + (shares_group ? one : 0));
  }
  solve_lower(column);
  Integer remainder = (space_.scaled_product(row, row) + one + fixed(problem_.diagonal[row]))
                      << bits_;
  for (const Integer& part : column) subtract_product(remainder, part, part);
  if (remainder <= one << (bits_ / 4)) return false;
  column.push_back(sqrt(remainder));
  factor_.push_back(std::move(column));
  return true;
}

/// The values as fractions, with each group's first taking up what rounding cost its sum.
std::vector<Rational> RoundedSystem::with_sums(const Vector& values,
                                               std::array<Rational, 2> sums) const {
  std::vector<Rational> result;
  for (std::size_t k = 0; k < values.size(); ++k) {
    result.push_back(fraction(values[k]));
    sums[problem_.group(members_[k])] -= result.back();
  }
  for (std::size_t k = 0; k < values.size(); ++k) {
    result[k] += std::exchange(sums[problem_.group(members_[k])], 0);
  }
  return result;
}

std::optional<std::vector<Rational>> RoundedSystem::add(Index row) {
  members_.push_back(row);
  Vector column;
  if (extend_factor(column)) return std::nullopt;
  members_.pop_back();
  solve_upper(column);
  for (Integer& part : column) {
    if (abs(part) < Integer(1) << (bits_ / 2)) part = 0;
  }
  std::array<Rational, 2> sums;
  sums[problem_.group(row)] = 1;
  return with_sums(column, sums);
}

void RoundedSystem::remove(std::size_t position) {
  members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(position));
  factor_.resize(position);
  for (Vector column; factor_.size() < members_.size();) {
    if (!extend_factor(column)) throw ExactBudget::Spent();  // Too few bits for these rows.
  }
}

FaceSystem::Minimum RoundedSystem::solve(const std::vector<Rational>& pulls,
                                         const std::array<Rational, 2>& sums) {
  const std::size_t size = members_.size();
  const auto dot = [&](const Vector& a, const Vector& b) {
    Integer sum;
    for (std::size_t k = 0; k < size; ++k) add_product(sum, a[k], b[k]);
    return ratio(std::move(sum), Integer(1) << (2 * bits_));
  };
  Vector weights(size);
  std::array marks{weights, weights};
  for (std::size_t k = 0; k < size; ++k) {
    if (!pulls.empty()) weights[k] = -fixed(pulls[k]);
    marks[problem_.group(members_[k])][k] = Integer(1) << bits_;
  }
  for (Vector* vector : {&weights, &marks[0], &marks[1]}) solve_lower(*vector);

  // The multipliers that give each group its sum. With one group, the second equation is idle.
  const Rational a = dot(marks[0], marks[0]);
  const Rational b = dot(marks[0], marks[1]);
  const Rational d = problem_.groups() == 2 ? dot(marks[1], marks[1]) : Rational(1);
  const std::array missing{sums[0] - dot(marks[0], weights), sums[1] - dot(marks[1], weights)};
  const std::array multipliers{fixed((d * missing[0] - b * missing[1]) / (a * d - b * b)),
                               fixed((a * missing[1] - b * missing[0]) / (a * d - b * b))};
  for (std::size_t k = 0; k < size; ++k) {
    weights[k] +=
        (multipliers[0] * marks[0][k] + multipliers[1] * marks[1][k]) / (Integer(1) << bits_);
  }
  solve_upper(weights);
  return {with_sums(weights, sums),
          {fraction(multipliers[0]) - sums[0], fraction(multipliers[1]) - sums[1]}};
}

}  // namespace hullsvm
