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

/// Each row's copies ask for f >= target - epsilon and f <= target + epsilon.
template <class Scalar>
void add_tube(const TrainingSet& set, const Scalar& c, const Tube& tube, Problem<Scalar>& problem) {
  const Scalar epsilon = tube.nu ? Scalar(0) : tube.epsilon->as<Scalar>();
  std::vector<Scalar> linear;
  linear.reserve(set.size());
  // Decided alike for doubles and fractions.
  bool targets_vary = set.data().written && !set.data().written->targets.empty();
  for (std::size_t i = 0; i < set.size(); i += 2) {
    const auto target = set.target<Scalar>(i);
    targets_vary = targets_vary || set.target<double>(i) != set.target<double>(0);
    linear.push_back(epsilon - target);
    linear.push_back(epsilon + target);
  }
  problem.linear = PerRow<Scalar>(std::move(linear));
  problem.unit = set.whole().target_spread();
  // Equal targets close the tube, and any mass would only cancel itself.
  if (tube.nu && targets_vary)
    problem.mass = c * tube.nu->as<Scalar>() * set.class_total<Scalar>(1) / 2;
}

}  // namespace

std::optional<Rational> mu_of(const TrainingSet& set, const Margin& margin) {
  if (const auto* given = std::get_if<MuMargin>(&margin)) return given->mu.exact();
  const auto* nu = std::get_if<NuMargin>(&margin);
  if (nu == nullptr) return std::nullopt;
  return nu_of(set, nu->nu.exact());
}

Rational least_mu(const TrainingSet& set) {
  if (set.task() == Task::one_class) return 1 / set.class_total<Rational>(1);
  return 1 / std::min(set.class_total<Rational>(0), set.class_total<Rational>(1));
}

template <class Scalar>
Problem<Scalar> translate(const TrainingSet& set, const Margin& margin, const Tube& tube) {
  Problem<Scalar> problem;
  problem.signs = set.signs();
  problem.one_class = set.task() == Task::one_class;
  if (const auto* soft = std::get_if<SoftMargin>(&margin)) {
    const auto c = soft->c.as<Scalar>();
    problem.linear = PerRow<Scalar>(Scalar(-1));
    if (set.task() == Task::regress) add_tube(set, c, tube, problem);
    if (soft->loss == Loss::hinge) {
      problem.caps = by_row_weight<Scalar>(set, [&](const Scalar& weight) { return c * weight; });
    } else {
      problem.diagonal =
          by_row_weight<Scalar>(set, [&](const Scalar& weight) { return 1 / (2 * c * weight); });
    }
    return problem;
  }
  problem.mass = Scalar(1);
  if (const auto mu = mu_of(set, margin); mu && (problem.one_class || caps_matter(set, *mu))) {
    const auto cap = Number(*mu).as<Scalar>();
    problem.caps = by_row_weight<Scalar>(set, [&](const Scalar& weight) { return cap * weight; });
  }
  return problem;
}

template Problem<double> translate(const TrainingSet&, const Margin&, const Tube&);
template Problem<Rational> translate(const TrainingSet&, const Margin&, const Tube&);

}  // namespace hullsvm
