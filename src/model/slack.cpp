#include "model/slack.hpp"

#include <algorithm>

#include "data/row_algebra.hpp"
#include "kernel/feature_space.hpp"

namespace hullsvm {
namespace {

std::vector<double> decision_values(const TrainingSet& set, const Fit& fit,
                                    std::vector<double> values) {
  const Solution<double>& s = fit.solution;
  double b = *s.b;
  if (is_linear(fit.options.kernel)) {
    std::vector<double> w(set.rows().columns());
    for (std::size_t j = 0; j < w.size(); ++j) {
      const double own = s.w[s.columns.empty() ? set.source_column(j) : j];
      const auto [shift, spread] = set.scale_of<double>(j);
      w[j] = own * spread;
      b += own * shift;
    }
    values.resize(set.size());
    project(set.rows(), w, values);
  } else if (values.empty()) {
    Terms<double> terms;
    for (const auto& support : s.support) {
      const Index row = *set.find_row(support.row);
      terms.push_back({row, support.alpha * set.signs()[row]});
    }
    values = FeatureSpace(set, fit.options.kernel).project(terms);
  }
  for (double& value : values) value += b;
  return values;
}

}  // namespace

Slack measure_slack(const TrainingSet& set, const Fit& fit, std::vector<double> projections) {
  const std::vector<double> values = decision_values(set, fit, std::move(projections));
  const auto least_margin = [&](std::size_t i) {
    if (set.task() != Task::regress) return set.task() == Task::classify ? 1.0 : 0.0;
    return set.signs()[i] * set.data().targets[set.source_row(i)] - *fit.solution.epsilon;
  };
  const double unit =
      set.task() == Task::one_class ? std::abs(*fit.solution.b) : set.whole().target_spread();
  // Rows on the margin miss it by up to the tolerance.
  const double negligible =
      unit * std::min(fit.options.tolerance.value_or(1e-3), 1e-9 + 1e3 * *fit.gap);
  Slack slack;
  for (std::size_t i = 0; i < set.size(); ++i) {
    const double shortfall = least_margin(i) - set.signs()[i] * values[i];
    if (shortfall > 0) slack.total_squared += set.row_weight<double>(i) * shortfall * shortfall;
    if (shortfall <= negligible) continue;
    ++slack.rows;
    const bool is_wrong = set.task() == Task::classify && (values[i] > 0) != (set.signs()[i] > 0);
    slack.misclassified += is_wrong ? 1 : 0;
    slack.total += set.row_weight<double>(i) * shortfall;
    slack.largest = std::max(slack.largest, shortfall);
  }
  const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
  slack.is_constant = *highest - *lowest <= 1e-12 * unit;
  return slack;
}

}  // namespace hullsvm
