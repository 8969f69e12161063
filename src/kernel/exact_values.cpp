#include "kernel/exact_values.hpp"

#include <algorithm>

namespace hullsvm {
namespace {

const Rational* cell_at(const Terms<Rational>& row, Index column) {
  const auto found = std::partition_point(row.begin(), row.end(),
                                          [&](const auto& cell) { return cell.index < column; });
  return found != row.end() && found->index == column ? &found->value : nullptr;
}

}  // namespace

bool has_exact_values(const Kernel& kernel) {
  return is_linear(kernel) || std::holds_alternative<Polynomial>(kernel) ||
         std::holds_alternative<Precomputed>(kernel);
}

ExactKernel::ExactKernel(const TrainingSet& set, Kernel kernel)
    : set_(set), kernel_(std::move(kernel)) {
  for (std::size_t i = 0; i < set.size(); ++i) rows_.push_back(set.exact_row(i));
}

Rational ExactKernel::operator()(Index a, Index b) const {
  if (std::holds_alternative<Precomputed>(kernel_)) {
    const Rational* value = cell_at(rows_[a], set_.precomputed_column(b));
    return value != nullptr ? *value : Rational(0);
  }
  Rational product;
  for (const auto& [column, value] : rows_[a]) {
    if (const Rational* other = cell_at(rows_[b], column)) product += value * *other;
  }
  const auto* polynomial = std::get_if<Polynomial>(&kernel_);
  if (polynomial == nullptr) return product;
  const Rational base = polynomial->gamma.exact() * product + polynomial->coef0.exact();
  const auto degree = static_cast<unsigned>(polynomial->degree);
  return {pow(numerator(base), degree), pow(denominator(base), degree)};
}

}  // namespace hullsvm
