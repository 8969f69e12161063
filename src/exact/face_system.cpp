#include "exact/face_system.hpp"

#include "support/fail.hpp"
#include "support/integers.hpp"

namespace hullsvm {

std::optional<std::vector<Rational>> FractionFreeSystem::add(Index row) {
  const Rational& diagonal = problem_.diagonal[row];
  const bool has_diagonal = !problem_.diagonal.is_zero();
  const Integer scale =
      has_diagonal ? space_.scale(row) * denominator(diagonal) : space_.scale(row);
  members_.push_back(row);
  scales_.push_back(scale);

  std::vector<Integer> column;
  column.reserve(members_.size());
  for (std::size_t k = 0; k < members_.size(); ++k) {
    Integer entry = space_.scaled_product(row, members_[k]);
    if (has_diagonal) entry *= denominator(diagonal) * denominator(problem_.diagonal[members_[k]]);
    if (problem_.group(members_[k]) == problem_.group(row)) add_product(entry, scale, scales_[k]);
    column.push_back(std::move(entry));
  }
  if (has_diagonal) column.back() += times_denominator(diagonal, scale * scale);
  factor_.append(std::move(column));
  const int sign = factor_.determinant().sign();
  if (sign > 0) return std::nullopt;
  if (sign < 0) {
    fail(
        "the kernel matrix is not positive semidefinite as written, so there is no feature space "
        "and no exact answer. Rounding its entries can cause this.");
  }

  column = factor_.row(members_.size() - 1);
  column.pop_back();
  remove(members_.size() - 1);
  const std::vector<Integer> solution = factor_.solve(std::move(column));
  std::vector<Rational> combination;
  for (std::size_t k = 0; k < members_.size(); ++k) {
    combination.push_back(ratio(solution[k] * scales_[k], factor_.determinant() * scale));
  }
  return combination;
}

void FractionFreeSystem::remove(std::size_t position) {
  members_.erase(members_.begin() + static_cast<std::ptrdiff_t>(position));
  scales_.erase(scales_.begin() + static_cast<std::ptrdiff_t>(position));
  factor_.remove(position);
}

FaceSystem::Minimum FractionFreeSystem::solve(const std::vector<Rational>& pulls,
                                              const std::array<Rational, 2>& sums) {
  // The matrix is bordered for a moment by one row for each group's sum.
  const std::size_t size = members_.size();
  const std::size_t groups = problem_.groups();
  Integer common = 1;
  for (const Rational& pull : pulls) include_denominator(common, pull);
  for (const Rational& sum : sums) include_denominator(common, sum);
  std::vector<Integer> right(size + groups);
  for (std::size_t k = 0; k < pulls.size(); ++k) {
    right[k] = -times_denominator(pulls[k], common) * scales_[k];
  }
  for (std::size_t group = 0; group < groups; ++group) {
    std::vector<Integer> border(size + group + 1);
    for (std::size_t k = 0; k < size; ++k) {
      if (problem_.group(members_[k]) == group) border[k] = scales_[k];
    }
    factor_.append(std::move(border));
    right[size + group] = times_denominator(sums[group], common);
  }
  const std::vector<Integer> solution = factor_.solve(std::move(right));
  common *= factor_.determinant();
  while (factor_.size() > size) factor_.remove(factor_.size() - 1);

  Minimum minimum;
  minimum.weights.reserve(size);
  for (std::size_t k = 0; k < size; ++k) {
    minimum.weights.push_back(ratio(solution[k] * scales_[k], common));
  }
  for (std::size_t group = 0; group < groups; ++group) {
    // The lift adds the group's sum to each gradient.
    minimum.levels[group] = ratio(-solution[size + group], common) - sums[group];
  }
  return minimum;
}

Rational anchor_at_caps(ExactSpace& space, const Problem<Rational>& problem,
                        std::span<const Index> rows) {
  std::map<Rational, std::vector<Index>> by_cap;
  if (problem.caps->is_uniform()) {
    by_cap[(*problem.caps)[0]].assign(rows.begin(), rows.end());
  } else {
    for (const Index row : rows) by_cap[(*problem.caps)[row]].push_back(row);
  }
  Rational sum;
  for (const auto& [cap, alike] : by_cap) {
    const Rational weight = cap * problem.signs[rows.front()];
    space.add_to_anchor(alike, weight);
    sum += weight * alike.size();
  }
  return sum;
}

}  // namespace hullsvm
