#include "nearest/merged_rows.hpp"

#include <algorithm>
#include <cmath>

#include "data/repeated_rows.hpp"

namespace hullsvm {

MergedRows::MergedRows(const Matrix& x, const Problem<double>& problem, std::vector<Index>& copies)
    : problem_(problem) {
  if (copies.empty())
    copies = problem.linear.is_uniform() ? first_copies(x) : all_indices(x.rows());
  variable_of_ = copies;
  constexpr Index none = ~Index{0};
  std::vector<std::array<Index, 2>> by_class(x.rows(), {none, none});
  Index variables = 0;
  for (std::size_t i = 0; i < x.rows(); ++i) {
    Index& variable = by_class[variable_of_[i]][side_of(problem.signs[i])];
    if (variable == none) variable = variables++;
    variable_of_[i] = variable;
  }
}

Variables MergedRows::merge(const Terms<double>& weights) const {
  Variables merged;
  merged.reserve(1 + *std::max_element(variable_of_.begin(), variable_of_.end()));
  for (Index i = 0; i < variable_of_.size(); ++i) {
    const Index k = variable_of_[i];
    if (k == merged.size()) {
      merged.append(problem_, i, 0);
      continue;
    }
    merged.lower[k] += problem_.bound(i, false).value_or(-infinity);
    merged.upper[k] += problem_.bound(i, true).value_or(infinity);
    if (merged.diagonal[k] > 0) {
      merged.diagonal[k] = 1 / (1 / merged.diagonal[k] + 1 / problem_.diagonal[i]);
    }
  }
  for (const auto& [row, value] : weights) merged.weight[variable_of_[row]] += value;
  return merged;
}

Terms<double> MergedRows::spread(const Variables& merged) const {
  std::vector<double> left = merged.weight;
  Terms<double> weights;
  for (Index i = 0; i < variable_of_.size(); ++i) {
    const Index k = variable_of_[i];
    if (left[k] == 0) continue;
    if (merged.diagonal[k] > 0) {
      weights.push_back({i, left[k] * merged.diagonal[k] / problem_.diagonal[i]});
      continue;
    }
    const double cap = problem_.caps ? (*problem_.caps)[i] : infinity;
    const double size = merged.is_free(k) ? std::min(cap, std::abs(left[k])) : cap;
    weights.push_back({i, size * problem_.signs[i]});
    if (merged.is_free(k)) left[k] -= weights.back().value;
  }
  return weights;
}

std::vector<double> MergedRows::repeat(std::span<const double> values) const {
  std::vector<double> repeated(variable_of_.size());
  for (std::size_t i = 0; i < repeated.size(); ++i) repeated[i] = values[variable_of_[i]];
  return repeated;
}

}  // namespace hullsvm
