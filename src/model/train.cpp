#include "hullsvm/train.hpp"

#include <algorithm>
#include <cmath>

#include "model/contact.hpp"
#include "model/cross_check.hpp"
#include "model/hull_route.hpp"
#include "model/translate.hpp"
#include "model/validate.hpp"
#include "qp/qp_route.hpp"
#include "support/fail.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

bool is_finite(const Solution<double>& solution) {
  const auto finite = [](double value) { return std::isfinite(value); };
  return finite(solution.distance_squared) && finite(solution.b.value_or(0)) &&
         std::all_of(solution.w.begin(), solution.w.end(), finite) &&
         std::all_of(solution.support.begin(), solution.support.end(),
                     [&](const auto& row) { return finite(row.alpha) && finite(row.weight); });
}

void add_support_rows(const TrainingSet& set, const Solution<double>& solution, ModelParts& parts) {
  std::vector<Index> rows;
  std::vector<double> columns;
  const bool precomputed = std::holds_alternative<Precomputed>(parts.kernel);
  for (const auto& support : solution.support) {
    const Index row = *set.find_row(support.row);
    rows.push_back(support.row);
    parts.coefficients.push_back(support.alpha * set.signs()[row]);
    if (precomputed) columns.push_back(set.precomputed_column(row));
  }
  parts.support_rows = precomputed ? Matrix::dense(rows.size(), 1, std::move(columns))
                                   : set.data().features.select(rows);
  parts.scaling = set.scaling();
  if (parts.scaling) parts.support_rows = apply_scaling(*parts.scaling, parts.support_rows);
}

Model model_of(const TrainingSet& set, const Fit& fit) {
  ModelParts parts;
  parts.classes = {set.classes().begin(), set.classes().end()};
  parts.schema = set.data().schema;
  parts.schema.features = set.data().features.columns();
  parts.kernel = fit.options.kernel;
  parts.stopped_early = fit.status == Status::stopped;
  parts.b = *fit.solution.b;
  if (!is_linear(parts.kernel)) {
    add_support_rows(set, fit.solution, parts);
    return Model(std::move(parts));
  }
  parts.w = fit.solution.w;
  parts.w_columns = fit.solution.columns;
  if (fit.exact) parts.exact_plane = {fit.exact->w, *fit.exact->b};
  return Model(std::move(parts));
}

/// `projections` is empty or gives the decision values without b.
Slack measure_slack(const TrainingSet& set, const Fit& fit,
                    const std::vector<double>& projections) {
  const bool recompute = projections.empty() || is_linear(fit.options.kernel);
  const auto values = recompute ? fit.model->decision_values(set.data().features) : projections;
  const double b = recompute ? 0 : *fit.solution.b;
  // Rows on the margin miss it by up to the tolerance.
  const double negligible = std::min(fit.options.tolerance.value_or(1e-3), 1e-9 + 1e3 * *fit.gap);
  Slack slack;
  double lowest = infinity;
  double highest = -infinity;
  for (std::size_t i = 0; i < set.size(); ++i) {
    const double value = values[recompute ? set.source_row(i) : i] + b;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
    const double shortfall = 1 - set.signs()[i] * value;
    if (shortfall > 0) slack.total_squared += set.row_weight<double>(i) * shortfall * shortfall;
    if (shortfall <= negligible) continue;
    ++slack.rows;
    slack.misclassified += (value > 0) != (set.signs()[i] > 0) ? 1 : 0;
    slack.total += set.row_weight<double>(i) * shortfall;
    slack.largest = std::max(slack.largest, shortfall);
  }
  slack.is_constant = highest - lowest <= 1e-12;
  return slack;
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
    fit.check = compare(fit, other, fit.options.tolerance.value_or(1e-3));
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

Fit fit_two_classes(const Dataset& data, const TrainOptions& given) {
  Monitor monitor(given);
  const TrainingSet set(data, given);
  Fit fit;
  fit.options = complete_options(set, given);
  fit.classes = {set.classes().begin(), set.classes().end()};
  if (given.check || given.solver == Solver::qp) check_qp_size(set, fit.options);

  HullAnswer found;
  if (given.solver == Solver::hull) {
    found = solve_by_hulls(set, fit.options, monitor);
  } else {
    found.answer = solve_by_qp(set, fit.options, monitor);
  }
  static_cast<Answer&>(fit) = std::move(found.answer);
  fit.algorithm_run = found.algorithm_run;
  fit.breaks_mercer = found.breaks_mercer;
  fit.iterations = monitor.iterations();

  const bool vanished = fit.exact && fit.exact->distance_squared != 0 &&
                        !std::isnormal(fit.solution.distance_squared);
  if (is_finite(fit.solution) && !vanished) {
    if (fit.solution.b) fit.model = model_of(set, fit);
  } else if (!fit.options.exact || !fit.exact) {
    fail("{}: the answer is outside the range of floating point. Use --scale minmax, or --exact.",
         data.name);
  }
  if (fit.model && fit.gap && !std::holds_alternative<HardMargin>(given.margin)) {
    fit.slack = measure_slack(set, fit, found.projections);
  }
  fit.seconds = monitor.seconds();
  if (given.finds_contact && fit.status == Status::overlap && fit.exact) {
    fit.contact = cheap_contact(set, fit.options, monitor);
  }
  if (given.check && fit.status != Status::stopped) cross_check(set, fit, monitor);
  return fit;
}

}  // namespace

std::vector<RowWeight> Fit::warm_start() const {
  std::vector<RowWeight> start;
  start.reserve(solution.support.size());
  for (const auto& support : solution.support) start.push_back({support.row, support.alpha});
  return start;
}

std::optional<double> width_of(const Fit& fit) {
  if (fit.status != Status::optimal || (fit.slack && fit.slack->is_constant)) return std::nullopt;
  const auto& support = fit.solution.support;
  // |w| = s |z|, where s = alpha / weight. Squared slack adds its own term to the square.
  const double mass = support.front().alpha / support.front().weight;
  double squared = mass * mass * fit.solution.distance_squared;
  if (fit.slack && !fit.solution.mu) squared -= 2 * *fit.solution.c * fit.slack->total_squared;
  const double width = 2 / std::sqrt(squared);
  return std::isnormal(width) ? std::optional(width) : std::nullopt;
}

Fit train(const Dataset& data, const TrainOptions& options) {
  check_options(options);
  Fit fit;
  with_threads(options.threads, [&] { fit = fit_two_classes(data, options); });
  return fit;
}

}  // namespace hullsvm
