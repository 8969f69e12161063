#include "model/function_fit.hpp"

#include <algorithm>
#include <cmath>

#include "model/contact.hpp"
#include "model/cross_check.hpp"
#include "model/hull_route.hpp"
#include "model/slack.hpp"
#include "model/translate.hpp"
#include "model/validate.hpp"
#include "qp/qp_route.hpp"
#include "support/fail.hpp"

namespace hullsvm {
namespace {

bool fits_in_doubles(const Fit& fit) {
  const Solution<double>& s = fit.solution;
  const auto finite = [](double value) { return std::isfinite(value); };
  const bool vanished =
      fit.exact && fit.exact->distance_squared != 0 && !std::isnormal(s.distance_squared);
  return !vanished && finite(s.distance_squared) && finite(s.b.value_or(0)) &&
         std::all_of(s.w.begin(), s.w.end(), finite) &&
         std::all_of(s.support.begin(), s.support.end(),
                     [&](const auto& row) { return finite(row.alpha) && finite(row.weight); });
}

void cross_check(const TrainingSet& set, Fit& fit, Monitor& monitor) {
  if (fit.breaks_mercer) {
    fit.check.emplace().mismatch = "the QP route needs a positive semidefinite kernel matrix";
    return;
  }
  const Answer other = fit.options.solver == Solver::hull
                           ? solve_by_qp(set, fit.options, monitor)
                           : solve_by_hulls(set, fit.options, monitor).answer;
  if (!monitor.stop_reason()) {
    fit.check = compare(set, fit, other, fit.options.tolerance.value_or(1e-3));
    return;
  }
  fit.check.emplace().mismatch = "the second route was stopped";
}

/// Only where it takes a fraction of a second.
std::optional<Contact> cheap_contact(const TrainingSet& set, const TrainOptions& options,
                                     Monitor& monitor) {
  const bool linear = is_linear(options.kernel);
  const double columns = real(set.rows().columns());
  const bool is_cheap =
      linear ? columns <= 40 && real(set.size()) * (4 + columns) <= 2e6
             : std::holds_alternative<Polynomial>(options.kernel) && set.size() <= 200;
  constexpr double most_work = 1e9;
  const auto mu =
      is_cheap ? find_first_contact(set, options.kernel, monitor, most_work) : std::nullopt;
  if (!mu) return std::nullopt;
  return Contact{*mu, nu_of(set, *mu), nu_of(set, least_mu(set))};
}

}  // namespace

bool has_function(const Fit& fit) { return fit.solution.b && fits_in_doubles(fit); }

Fit fit_function(const TrainingSet& set, const TrainOptions& given, Monitor& monitor,
                 Trials* trials) {
  Fit fit;
  fit.options = complete_options(set, given);
  fit.classes = set.classes();
  if (given.check || given.solver == Solver::qp) check_qp_size(set, fit.options);

  HullAnswer found;
  if (given.solver == Solver::hull) {
    found = solve_by_hulls(set, fit.options, monitor, trials);
  } else {
    found.answer = solve_by_qp(set, fit.options, monitor);
  }
  static_cast<Answer&>(fit) = std::move(found.answer);
  fit.algorithm_run = found.algorithm_run;
  fit.breaks_mercer = found.breaks_mercer;
  fit.iterations = monitor.iterations();

  if (!fits_in_doubles(fit) && (!fit.options.exact || !fit.exact)) {
    fail("{}: the answer is outside the range of floating point. Use --scale minmax, or --exact.",
         set.data().name);
  }
  if (has_function(fit) && fit.gap && !std::holds_alternative<HardMargin>(fit.options.margin)) {
    fit.slack = measure_slack(set, fit, std::move(found.projections));
  }
  fit.seconds = monitor.seconds();
  if (given.finds_contact && given.task == Task::classify && fit.status == Status::overlap &&
      fit.exact) {
    fit.contact = cheap_contact(set, fit.options, monitor);
  }
  if (given.check && fit.status != Status::stopped) cross_check(set, fit, monitor);
  return fit;
}

}  // namespace hullsvm
