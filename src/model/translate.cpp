#include "model/translate.hpp"

#include <algorithm>

namespace hullsvm {
namespace {

template <class Scalar, class Rule>
PerRow<Scalar> by_row_weight(const TrainingSet& set, const Rule& rule) {
  if (!set.is_weighted()) return PerRow<Scalar>(rule(Scalar(1)));
  std::vector<Scalar> values;
  values.reserve(set.size());
  for (std::size_t i = 0; i < set.size(); ++i) values.push_back(rule(set.row_weight<Scalar>(i)));
  return PerRow<Scalar>(std::move(values));
}

/// Whether any row is too light to take all of its class's weight.
bool caps_matter(const TrainingSet& set, const Rational& mu) {
  if (!set.is_weighted()) return mu < 1;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (mu * set.row_weight<Rational>(i) < 1) return true;
  }
  return false;
}

}  // namespace

std::optional<Rational> mu_of(const TrainingSet& set, const Margin& margin) {
  if (const auto* given = std::get_if<MuMargin>(&margin)) return given->mu.exact();
  const auto* nu = std::get_if<NuMargin>(&margin);
  if (nu == nullptr) return std::nullopt;
  return nu_of(set, nu->nu.exact());
}

Rational least_mu(const TrainingSet& set) {
  return 1 / std::min(set.class_total<Rational>(0), set.class_total<Rational>(1));
}

Rational nu_of(const TrainingSet& set, const Rational& mu) {
  return 2 / (mu * (set.class_total<Rational>(0) + set.class_total<Rational>(1)));
}

template <class Scalar>
Problem<Scalar> translate(const TrainingSet& set, const Margin& margin) {
  Problem<Scalar> problem;
  problem.signs = set.signs();
  if (const auto* soft = std::get_if<SoftMargin>(&margin)) {
    const auto c = soft->c.as<Scalar>();
    problem.linear = PerRow<Scalar>(Scalar(-1));
    if (soft->loss == Loss::hinge) {
      problem.caps = by_row_weight<Scalar>(set, [&](const Scalar& weight) { return c * weight; });
    } else {
      problem.diagonal =
          by_row_weight<Scalar>(set, [&](const Scalar& weight) { return 1 / (2 * c * weight); });
    }
    return problem;
  }
  problem.mass = Scalar(1);
  if (const auto mu = mu_of(set, margin); mu && caps_matter(set, *mu)) {
    const auto cap = Number(*mu).as<Scalar>();
    problem.caps = by_row_weight<Scalar>(set, [&](const Scalar& weight) { return cap * weight; });
  }
  return problem;
}

template Problem<double> translate(const TrainingSet&, const Margin&);
template Problem<Rational> translate(const TrainingSet&, const Margin&);

}  // namespace hullsvm
