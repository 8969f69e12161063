#include "model/validate.hpp"

#include <algorithm>
#include <cmath>

#include "data/labels.hpp"
#include "data/look_alikes.hpp"
#include "kernel/exact_values.hpp"
#include "kernel/feature_space.hpp"
#include "model/translate.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/numerals.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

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
  const char* weighted = set.is_weighted() ? " by weight" : "";
  std::string classes = set.task() == Task::one_class
                            ? fmt::format("{} rows{}", brief(totals[1]), weighted)
                            : fmt::format("{} and {} rows{} in the classes", brief(totals[0]),
                                          brief(totals[1]), weighted);
  if (set.whole().classes().size() > 2) {
    classes += fmt::format(" {} and {}", quote(set.classes()[0]), quote(set.classes()[1]));
  }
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

void check_tube(const TrainOptions& options) {
  const auto& [epsilon, given_nu] = options.tube;
  const auto* margin_nu = std::get_if<NuMargin>(&options.margin);
  const auto nu = margin_nu != nullptr ? margin_nu->nu : given_nu;
  const auto* soft = std::get_if<SoftMargin>(&options.margin);
  if (std::holds_alternative<MuMargin>(options.margin) ||
      (soft != nullptr && soft->loss != Loss::hinge)) {
    fail("--task regress takes --C with --epsilon or --nu, and neither --mu nor --loss.");
  }
  if (epsilon && nu) fail("with --nu, epsilon is solved for. Give one of --epsilon and --nu.");
  if (epsilon && !(epsilon->value() >= 0 && epsilon->value() <= limits::magnitude)) {
    fail("--epsilon {} must be from 0 to {}.", epsilon->value(), limits::magnitude);
  }
  if (nu) require_positive("--nu", nu->value());
  if (nu && nu->value() > 1) fail("--nu {} is too large: it can be at most 1.", nu->value());
}

void check_task(const TrainOptions& options) {
  if (options.folds && *options.folds < 2) fail("--cv needs at least 2 folds.");
  if (options.task == Task::regress) {
    check_tube(options);
  } else if (options.tube.epsilon || options.tube.nu) {
    fail("--epsilon goes with --task regress.");
  }
  if (options.task == Task::one_class && std::holds_alternative<SoftMargin>(options.margin)) {
    fail("--task one-class takes --nu or --mu, not --C.");
  }
  if (options.probabilities && options.offset == Offset::bisector) {
    fail("--probabilities goes with the default --offset.");
  }
  for (const auto& [is_given, option] :
       {std::pair{options.probabilities, "--probabilities"},
        {options.class_weights.balanced || !options.class_weights.by_class.empty(),
         "--class-weight"},
        {options.offset != Offset::svm, "--offset"},
        {options.algorithm != Algorithm::automatic, "--algorithm"}}) {
    if (is_given && options.task != Task::classify) fail("{} goes with --task classify.", option);
  }
}

}  // namespace

void check_options(const TrainOptions& options) {
  check_task(options);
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

void check_classes(const TrainingRows& whole) {
  const Dataset& data = whole.data();
  const std::vector<std::string> names = whole.class_names();
  constexpr std::size_t few = 20;
  bool are_numbers = data.written && data.read_options.classes.empty() && names.size() > few;
  bool are_whole = true;
  for (std::size_t k = 0; are_numbers && k < names.size(); ++k) {
    const auto value = label_value(names[k]);
    are_numbers = value.has_value();
    are_whole = are_whole && value && denominator(*value) == 1;
  }
  if (are_numbers && (!are_whole || 2 * names.size() > whole.size())) {
    fail(
        "{}: the labels are {} different numbers, which look like measurements. Fit them with "
        "--task regress, choose another column with --label, or list the classes with --classes.",
        data.name, names.size());
  }
  const bool is_unlisted = data.written && data.read_options.classes.empty();
  if (const auto alike = is_unlisted ? find_look_alikes(names) : std::nullopt) {
    fail(
        "{}: the labels {} and {} look like one class. Spell them alike, or list all classes with "
        "--classes to keep them apart.",
        data.name, quote(alike->first), quote(alike->second));
  }
  if (names.size() > limits::trained_classes) {
    fail("{}: there are {} classes, and the limit is {}. Is --label the column of classes?",
         data.name, names.size(), limits::trained_classes);
  }
}

TrainOptions with_defaults(const TrainingRows& whole, TrainOptions options) {
  if (options.digits && has_exact_values(options.kernel)) options.exact = true;
  const auto fill_gamma = [&](auto& kernel) {
    if (!kernel.gamma) kernel.gamma = whole.default_gamma();
  };
  std::visit(
      Overloaded{[&](Rbf& k) { fill_gamma(k); }, [&](Sigmoid& k) { fill_gamma(k); }, [](auto&) {}},
      options.kernel);
  if (options.task == Task::one_class && std::holds_alternative<HardMargin>(options.margin)) {
    options.margin = NuMargin{};
  }
  if (options.task != Task::regress) return options;
  if (const auto* margin = std::get_if<NuMargin>(&options.margin)) options.tube.nu = margin->nu;
  if (!std::holds_alternative<SoftMargin>(options.margin)) options.margin = SoftMargin{};
  if (!options.tube.nu && !options.tube.epsilon) options.tube.epsilon = Rational(1, 10);
  return options;
}

TrainOptions complete_options(const TrainingSet& set, TrainOptions options) {
  options = with_defaults(set.whole(), std::move(options));
  options.margin = margin_in_range(set, options.margin);
  if (set.whole().reads_columns()) check_symmetry(set, options);
  return options;
}

}  // namespace hullsvm
