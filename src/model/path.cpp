#include "hullsvm/path.hpp"

#include <algorithm>

#include "data/data_units.hpp"
#include "exact/parametric.hpp"
#include "model/contact.hpp"
#include "model/engines.hpp"
#include "model/translate.hpp"
#include "model/validate.hpp"
#include "support/fail.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

TrainOptions exact_options(TrainOptions options) {
  options.margin = HardMargin{};
  options.exact = true;
  check_options(options);
  return options;
}

/// Starts from the weights that doubles find, unless `start` is given.
std::optional<ExactOptimum> solve_exactly(const TrainingSet& set, const Kernel& kernel,
                                          const Margin& margin, Terms<double> start,
                                          Monitor& monitor, double most_work) {
  const Problem<double> rounded = translate<double>(set, margin);
  if (start.empty() && is_in_range_of_doubles(set)) {
    start = solve_in_doubles(set, kernel, rounded, {}, effort_for(set, {.exact = true}), monitor)
                .pair.weights;
  }
  return finish_exactly(set, kernel, translate<Rational>(set, margin), rounded, start, monitor,
                        most_work);
}

/// The mu from which no cap matters.
Rational hard_mu(const TrainingSet& set) {
  Rational lightest = set.row_weight<Rational>(0);
  for (std::size_t i = 1; set.is_weighted() && i < set.size(); ++i) {
    lightest = std::min(lightest, set.row_weight<Rational>(i));
  }
  return 1 / lightest;
}

/// A C so large that the optimum is likely to be in its last stretch, yet within reach of doubles.
Rational large_c(const TrainingSet& set, const Kernel& kernel) {
  if (!is_in_range_of_doubles(set)) return 1;
  const double spread = is_linear(kernel) ? 1 / set.whole().default_gamma() : 1;
  return {std::exp2(std::round(std::log2(1e6 / spread)))};
}

MuPath follow(const Dataset& data, const TrainOptions& given) {
  Monitor monitor(given);
  const TrainingSet set(data, given);
  const TrainOptions options = complete_options(set, given);
  MuPath result;
  result.classes = {set.classes().begin(), set.classes().end()};
  const Rational first = least_mu(set);
  const auto start = solve_exactly(set, options.kernel, MuMargin{first}, {}, monitor, infinity);

  Problem<Rational> problem = translate<Rational>(set, SoftMargin{});  // For its caps of mu = 1.
  problem.mass = 1;
  problem.linear = {};
  const Rational rows = 2 / nu_of(set, Rational(1));
  const auto record = [&](Breakpoint point) {
    point.nu = 2 / (point.mu * rows);
    for (auto* changed : {&point.enter, &point.leave, &point.capped, &point.uncapped}) {
      for (Index& row : *changed) row = set.source_row(row);
    }
    point.z = in_data_columns(set, std::move(point.z));
    if (point.distance_squared.is_zero()) result.first_contact = point.mu;
    result.breakpoints.push_back(std::move(point));
    monitor.count();
  };
  ExactBudget budget(monitor, infinity);
  try {
    if (start) {
      follow_path(set, options.kernel, problem, *start, first, hard_mu(set), budget, record);
    }
  } catch (const ExactBudget::Spent&) {
    result.stop_reason = monitor.stop_reason();
  }
  if (!start) result.stop_reason = monitor.stop_reason();
  return result;
}

}  // namespace

std::optional<Rational> find_first_contact(const TrainingSet& set, const Kernel& kernel,
                                           Monitor& monitor, double most_work) {
  Rational c = large_c(set, kernel);
  Terms<double> start;
  for (Rational growth = 1024;; c *= growth, growth *= growth) {
    const auto optimum = solve_exactly(set, kernel, SoftMargin{c}, start, monitor, most_work);
    if (!optimum) return std::nullopt;
    ExactBudget budget(monitor, most_work);
    try {
      const auto mass =
          limiting_mass(set, kernel, translate<Rational>(set, SoftMargin{c}), *optimum, budget);
      if (mass) return *mass == 0 ? *mass : c / *mass;
    } catch (const ExactBudget::Spent&) {
      return std::nullopt;
    }
    start.clear();
    for (const auto& [row, weight] : optimum->pair.weights) {
      start.push_back({row, to_double(weight * growth)});
    }
  }
}

std::optional<Rational> first_contact(const Dataset& data, const TrainOptions& options) {
  const TrainOptions exact = exact_options(options);
  Monitor monitor(exact);
  const TrainingSet set(data, exact);
  const auto mu = find_first_contact(set, complete_options(set, exact).kernel, monitor, infinity);
  if (!mu) fail("the search for first contact was stopped.");
  return *mu == 0 ? std::nullopt : mu;
}

MuPath path(const Dataset& data, const TrainOptions& options) {
  MuPath result;
  with_threads(options.threads, [&] { result = follow(data, exact_options(options)); });
  return result;
}

std::vector<Rational> MuPath::z_at(const Rational& mu) const {
  if (breakpoints.empty() || mu < breakpoints.front().mu ||
      (stop_reason && mu > breakpoints.back().mu)) {
    fail("the path does not reach mu = {}.", mu.str());
  }
  const auto after = std::partition_point(breakpoints.begin(), breakpoints.end(),
                                          [&](const Breakpoint& point) { return point.mu <= mu; });
  std::vector<Rational> z = after[-1].z;
  if (after == breakpoints.end()) return z;
  const Rational share = (mu - after[-1].mu) / (after->mu - after[-1].mu);
  for (std::size_t j = 0; j < z.size(); ++j) z[j] += share * (after->z[j] - z[j]);
  return z;
}

}  // namespace hullsvm
