#include "model/calibration.hpp"

#include <cmath>

#include "data/class_pairs.hpp"
#include "data/folds.hpp"
#include "model/function_fit.hpp"
#include "model/model_fit.hpp"
#include "model/model_parts.hpp"
#include "model/validation.hpp"
#include "model/votes.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t folds = 5;

/// Platt's method: logistic regression on the decision value, with targets that stay short of 0
/// and 1 by what the number of rows leaves in doubt.
Calibration fit_sigmoid(const TrainingSet& set, std::span<const double> values) {
  const std::array totals{set.class_total<double>(0), set.class_total<double>(1)};
  const std::array targets{1 / (totals[0] + 2), (totals[1] + 1) / (totals[1] + 2)};
  const auto loss_at = [&](const Calibration& at) {
    double loss = 0;
    for (std::size_t i = 0; i < set.size(); ++i) {
      const double odds = at.slope * values[i] + at.offset;
      const double soft_plus = std::max(odds, 0.0) + std::log1p(std::exp(-std::abs(odds)));
      loss += set.row_weight<double>(i) * (soft_plus - targets[side_of(set.signs()[i])] * odds);
    }
    return loss;
  };

  const Calibration flat{0, std::log((totals[1] + 1) / (totals[0] + 1))};
  Calibration now = flat;
  double loss = loss_at(now);
  for (int step = 0; step < 100; ++step) {
    std::array<double, 2> gradient{};
    std::array<double, 3> moments{};  // Of the values, under the curvature.
    for (std::size_t i = 0; i < set.size(); ++i) {
      const double p = probability_of(now, values[i]);
      const double miss = set.row_weight<double>(i) * (p - targets[side_of(set.signs()[i])]);
      const double bend = set.row_weight<double>(i) * p * (1 - p);
      gradient = {gradient[0] + miss * values[i], gradient[1] + miss};
      moments = {moments[0] + bend, moments[1] + bend * values[i],
                 moments[2] + bend * values[i] * values[i]};
    }
    const double determinant = moments[0] * moments[2] - moments[1] * moments[1];
    if (!(determinant > 1e-14 * moments[0] * moments[2])) break;
    const Calibration change{(moments[1] * gradient[1] - moments[0] * gradient[0]) / determinant,
                             (moments[1] * gradient[0] - moments[2] * gradient[1]) / determinant};
    const double before = loss;
    for (int halving = 0; halving < 30 && loss == before; ++halving) {
      const Calibration tried{now.slope + std::ldexp(change.slope, -halving),
                              now.offset + std::ldexp(change.offset, -halving)};
      if (const double own = loss_at(tried); own < loss)
        std::tie(now, loss) = std::pair(tried, own);
    }
    if (before - loss <= 1e-12 * loss) break;
  }
  // Held-out values that fall as the class rises say nothing that the model can use.
  return now.slope > 0 ? now : flat;
}

Calibration calibrate_pair(const TrainingSet::Whole& whole, std::span<const Index> rows,
                           const Fit& fit, Monitor& monitor) {
  const TrainingSet set(whole, Task::classify, rows);
  TrainOptions options = options_for_folds(fit.options);
  options.exact = false;
  options.tolerance = options.tolerance.value_or(1e-3);
  options.warm_start = fit.warm_start();
  // A nu may not suit a fold's rows. The same classifier's C always does.
  if (fit.solution.mu && fit.solution.c) options.margin = SoftMargin{*fit.solution.c};

  std::vector<Index> sides(set.size());
  for (std::size_t i = 0; i < sides.size(); ++i) sides[i] = Index(side_of(set.signs()[i]));
  const std::vector<Index> fold_of = deal_folds(sides, folds, options.seed);
  std::vector<double> values(set.size());
  const std::size_t at_once = fits_at_once(*whole, options, rows.size());
  monitor.run_parts(std::min(folds, rows.size()), at_once, [&](std::size_t fold, Monitor& own) {
    std::vector<Index> others;
    std::vector<Index> held_out;
    std::array<bool, 2> has_class{};
    for (Index i = 0; i < set.size(); ++i) {
      (fold_of[i] == fold ? held_out : others)
          .push_back(fold_of[i] == fold ? set.source_row(i) : rows[i]);
      has_class[sides[i]] |= fold_of[i] != fold;
    }
    // A class's only row cannot be held out.
    const bool can_fit = has_class[0] && has_class[1] && !own.must_hurry();
    const Fit part = can_fit ? fit_function({whole, Task::classify, others}, options, own) : Fit();
    const Model model(parts_of(*whole, {has_function(part) ? &part : &fit, 1}));
    const auto found = model.decision_values(set.data().features.select(held_out));
    for (std::size_t k = 0; k < found.size(); ++k) values[*set.find_row(held_out[k])] = found[k];
  });
  return fit_sigmoid(set, values);
}

}  // namespace

bool calibrate(const TrainingSet::Whole& whole, std::span<const Fit> fits,
               std::span<DecisionFunction> functions, Monitor& monitor) {
  const auto members = whole->members();
  const auto pairs = class_pairs(members.size());
  const std::size_t at_once =
      fits_at_once(*whole, fits[0].options, 2 * whole->size() / members.size());
  monitor.run_parts(pairs.size(), at_once, [&](std::size_t k, Monitor& own) {
    functions[k].calibration = calibrate_pair(whole, rows_of_pair(members, pairs[k]), fits[k], own);
  });
  return !monitor.must_hurry();
}

}  // namespace hullsvm
