#include "verify/conditions.hpp"

#include "support/parallel.hpp"

namespace hullsvm::verifier {
namespace {

template <class Scalar>
Function<Scalar> evaluate_plane(const TrainingSet& set, const Solution<Scalar>& claim,
                                const Terms<Scalar>& coefficients, Scalar& b) {
  std::vector<Scalar> w = in_set_columns(set, claim, claim.w);
  std::vector<Scalar> sum(w.size());
  double total = 0;
  for (const auto& [row, coefficient] : coefficients) {
    for (const auto& [column, value] : cells<Scalar>(set, row)) sum[column] += coefficient * value;
    total += size_of(coefficient);
  }
  Function<Scalar> f{std::vector<Projection<Scalar>>(set.size()), {}};
  for (std::size_t j = 0; j < w.size(); ++j) {
    const auto [shift, spread] = set.scale_of<Scalar>(j);
    b += w[j] * shift;
    w[j] *= spread;
    require(
        is_near(w[j], sum[j], 5 * total * (set.magnitudes()[j] + size_of<Scalar>(shift / spread))),
        "w is not the sum of alpha y x");
    f.norm_squared.value += w[j] * w[j];
  }
  parallel_chunks(set.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (auto i = static_cast<Index>(begin); i < end; ++i) {
      for (const auto& [column, value] : cells<Scalar>(set, i)) {
        f.values[i].value += w[column] * value;
        f.values[i].size += size_of(w[column]) * size_of(value);
      }
    }
  });
  return f;
}

}  // namespace

template <class Scalar>
Function<Scalar> evaluate_claim(const TrainingSet& set, const Kernel& kernel,
                                const Solution<Scalar>& claim, const Terms<Scalar>& coefficients) {
  Scalar b = claim.b.value_or(0);
  Function<Scalar> f;
  if (is_linear(kernel)) {
    f = evaluate_plane(set, claim, coefficients, b);
  } else {
    f.values = kernel_sums(set, kernel, coefficients);
    for (const auto& [row, coefficient] : coefficients) {
      f.norm_squared.value += coefficient * f.values[row].value;
      f.norm_squared.size += size_of(coefficient) * f.values[row].size;
    }
  }
  for (auto& [value, size] : f.values) {
    value += b;
    size += size_of(b);
  }
  return f;
}

template Function<double> evaluate_claim(const TrainingSet&, const Kernel&, const Solution<double>&,
                                         const Terms<double>&);
template Function<Rational> evaluate_claim(const TrainingSet&, const Kernel&,
                                           const Solution<Rational>&, const Terms<Rational>&);

}  // namespace hullsvm::verifier
