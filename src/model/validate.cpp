#include "model/validate.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/exact_values.hpp"
#include "kernel/feature_space.hpp"
#include "model/translate.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/numerals.hpp"
#include "support/overloaded.hpp"

namespace hullsvm {
namespace {

void require_positive(std::string_view option, double value) {
  constexpr double largest = 1e100;
  if (!(value > 0)) fail("{} {} must be above 0.", option, value);
  if (value > largest || value < 1 / largest) {
    fail("{} {} is outside the limits of {} to {}.", option, value, 1 / largest, largest);
  }
}

void check_kernel(const Kernel& kernel) {
  const auto check_coef0 = [](double value) {
    if (!std::isfinite(value)) fail("--coef0 must be finite.");
  };
  std::visit(
      Overloaded{[&](const Polynomial& k) {
                   require_positive("--gamma", k.gamma.value());
                   check_coef0(k.coef0.value());
                   if (k.degree >= 1 && k.degree <= limits::degree) return;
                   fail("--degree {} must be from 1 to {}.", k.degree, limits::degree);
                 },
                 [](const Rbf& k) { require_positive("--gamma", k.gamma.value_or(1.0).value()); },
                 [&](const Sigmoid& k) {
                   require_positive("--gamma", k.gamma.value_or(1));
                   check_coef0(k.coef0);
                 },
                 [](const CustomKernel& k) {
                   if (!k.function) fail("the custom kernel has no function.");
                 },
                 [](const auto&) {}},
      kernel);
}

/// Refuses a mu or nu that empties a reduced hull. One that misses by rounding alone, as the
/// double 0.4 misses 2/5, becomes the end of the range.
Margin margin_in_range(const TrainingSet& set, const Margin& margin) {
  const auto mu = mu_of(set, margin);
  if (!mu) return margin;
  const std::array totals{set.class_total<Rational>(0), set.class_total<Rational>(1)};
  const Rational least_mu = hullsvm::least_mu(set);
  if (*mu >= least_mu) return margin;
  const bool by_rounding = to_double(*mu / least_mu) >= 1 - 4 * epsilon;
  const std::string classes = fmt::format("{} and {} rows{} in the classes", brief(totals[0]),
                                          brief(totals[1]), set.is_weighted() ? " by weight" : "");
  if (const auto* nu = std::get_if<NuMargin>(&margin)) {
    const Rational most_nu = nu_of(set, least_mu);
    if (by_rounding) return NuMargin{most_nu};
    fail("--nu {} is too large: with {} it can be at most {}.", nu->nu.value(), classes,
         brief_with_decimal(most_nu));
  }
  if (by_rounding) return MuMargin{least_mu};
  fail("--mu {} is too small: with {} it must be at least {}.", to_double(*mu), classes,
       brief_with_decimal(least_mu));
}

void check_symmetry(const TrainingSet& set, const TrainOptions& options) {
  const FeatureSpace space(set, options.kernel);
  constexpr std::size_t most_rows = 256;
  const std::size_t stride = options.exact ? 1 : 1 + set.size() / most_rows;
  const double allowed = options.exact ? 0 : 1e-5;
  for (Index a = 0; a < set.size(); a += static_cast<Index>(stride)) {
    for (Index b = 0; b < a; b += static_cast<Index>(stride)) {
      const double size = std::abs(space(a, a)) + std::abs(space(b, b)) + std::abs(space(a, b));
      if (std::abs(space(a, b) - space(b, a)) <= allowed * size) continue;
      fail("{}: the kernel is not symmetric: rows {} and {} give {} and {}.", set.data().name,
           set.data().row_number(set.source_row(a)), set.data().row_number(set.source_row(b)),
           space(a, b), space(b, a));
    }
  }
}

}  // namespace

void check_options(const TrainOptions& options) {
  check_kernel(options.kernel);
  std::visit(Overloaded{[](const SoftMargin& m) { require_positive("--C", m.c.value()); },
                        [](const MuMargin& m) { require_positive("--mu", m.mu.value()); },
                        [](const NuMargin& m) { require_positive("--nu", m.nu.value()); },
                        [](const HardMargin&) {}},
             options.margin);
  if (options.tolerance && !(*options.tolerance > 0 && *options.tolerance < 2)) {
    fail("--tol {} must be above 0 and below 2.", *options.tolerance);
  }
  if (options.max_seconds && !(*options.max_seconds >= 0)) fail("--max-seconds must be 0 or more.");
  if (options.threads.value_or(1) < 1) fail("--threads must be at least 1.");
  if (options.offset == Offset::bisector && std::holds_alternative<SoftMargin>(options.margin)) {
    fail("--offset bisector goes with --mu or --nu. With --C, the objective itself fixes b.");
  }
  if (options.solver == Solver::qp && options.algorithm != Algorithm::automatic && !options.check) {
    fail("--algorithm chooses a method of the hull route, which --solver qp does not run.");
  }
  if (options.scale != Scale::none && std::holds_alternative<Precomputed>(options.kernel)) {
    fail("--scale would change the values of a precomputed kernel.");
  }
  if (options.exact && !has_exact_values(options.kernel)) {
    fail(
        "exact arithmetic needs a kernel whose values are fractions: linear, poly or precomputed. "
        "Exponentials of fractions are irrational; for RBF, `train --digits N` gives N digits.");
  }
  if (!options.digits) return;
  if (*options.digits < 1 || *options.digits > limits::asked_digits) {
    fail("--digits must be from 1 to {}.", limits::asked_digits);
  }
  if (options.solver == Solver::qp ||
      !(has_exact_values(options.kernel) || std::holds_alternative<Rbf>(options.kernel))) {
    fail("--digits goes with the hull route and the linear, poly, rbf or precomputed kernel.");
  }
}

TrainOptions complete_options(const TrainingSet& set, TrainOptions options) {
  options.margin = margin_in_range(set, options.margin);
  if (options.digits && has_exact_values(options.kernel)) options.exact = true;
  const auto fill_gamma = [&](auto& gamma) {
    if (!gamma) gamma = set.default_gamma();
  };
  std::visit(
      Overloaded{[&](Rbf& k) { fill_gamma(k.gamma); }, [&](Sigmoid& k) { fill_gamma(k.gamma); },
                 [&](Precomputed&) { check_symmetry(set, options); },
                 [&](CustomKernel&) { check_symmetry(set, options); }, [](auto&) {}},
      options.kernel);
  return options;
}

}  // namespace hullsvm
