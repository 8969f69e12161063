#include "kernel/mercer.hpp"

#include <algorithm>
#include <cmath>

#include "support/dense.hpp"

namespace hullsvm {

bool is_always_mercer(const Kernel& kernel) {
  if (const auto* polynomial = std::get_if<Polynomial>(&kernel)) {
    return polynomial->coef0.value() >= 0;
  }
  return is_linear(kernel) || std::holds_alternative<Rbf>(kernel);
}

bool shows_indefinite(const FeatureSpace& space, const Terms<double>& support) {
  if (is_always_mercer(space.matrix().kernel())) return false;
  const std::size_t count = support.empty() ? space.rows().rows() : support.size();
  const std::size_t most_rows = support.empty() ? 200 : 1000;
  std::vector<Index> rows;
  for (std::size_t k = 0; k < count; k += 1 + count / most_rows) {
    rows.push_back(support.empty() ? static_cast<Index>(k) : support[k].index);
  }
  std::vector<double> gram = space.gram(rows);
  double largest = 0;
  for (const double entry : gram) largest = std::max(largest, std::abs(entry));
  // A precomputed matrix printed with six digits must pass.
  const double shift = 1e-6 * largest * std::sqrt(real(rows.size()));
  for (std::size_t i = 0; i < rows.size(); ++i) gram[i * rows.size() + i] += shift;
  return largest > 0 && !dense::cholesky({gram.data(), rows.size()}, rows.size());
}

}  // namespace hullsvm
