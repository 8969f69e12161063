#include "model/validation.hpp"

#include "hullsvm/tune.hpp"
#include "model/model_fit.hpp"
#include "model/validate.hpp"
#include "support/fail.hpp"

namespace hullsvm {

FoldScore::FoldScore(const TrainingRows& whole, const Fit& fit, const Dataset& held_out)
    : is_finished(fit.status == Status::optimal) {
  if (!fit.model) return;
  const std::vector<double> values = fit.model->decision_values(held_out);
  const std::size_t width = fit.model->values_per_row();
  const std::vector<std::string> names = whole.class_names();
  std::vector<Index> positions;  // The fold may lack a class.
  for (const std::string& name : fit.classes) {
    positions.push_back(Index(std::find(names.begin(), names.end(), name) - names.begin()));
  }
  for (std::size_t i = 0; i < held_out.rows(); ++i) {
    const double weight = held_out.row_weights.empty() ? 1 : held_out.row_weights[i];
    if (whole.task() == Task::regress) {
      errors.add(held_out.targets[i], values[i], weight);
      continue;
    }
    const Index truth =
        whole.task() == Task::classify ? position_in(whole.classes(), held_out.labels[i]) : 1;
    confusion[{truth, positions[fit.model->class_of({&values[i * width], width})]}] += weight;
  }
}

CrossValidation sum_up(const TrainingRows& whole, std::span<const FoldScore> folds) {
  CrossValidation result;
  result.folds = folds.size();
  const std::size_t classes = whole.class_names().size();
  result.confusion.assign(classes, std::vector<double>(classes));
  ErrorTally errors;
  double right = 0;
  double all = 0;
  for (const FoldScore& fold : folds) {
    result.unfinished_folds += fold.is_finished ? 0 : 1;
    errors.add(fold.errors);
    for (const auto& [cell, weight] : fold.confusion) {
      result.confusion[cell[0]][cell[1]] += weight;
      right += cell[0] == cell[1] ? weight : 0;
      all += weight;
    }
  }
  result.accuracy = all > 0 ? right / all : 0;
  result.errors = errors.errors();
  return result;
}

TrainOptions options_for_folds(TrainOptions options) {
  options.solver = Solver::hull;
  options.algorithm = Algorithm::automatic;
  options.check = options.finds_contact = options.probabilities = false;
  options.digits.reset();
  options.folds.reset();
  options.warm_start.clear();
  return options;
}

CrossValidation cross_validate(const Folds& folds, const TrainOptions& given, Monitor& monitor) {
  const TrainingRows& whole = folds.whole();
  const TrainOptions options = options_for_folds(given);
  std::vector<FoldScore> scores(folds.count());
  const std::size_t at_once = fits_at_once(whole, options, whole.size());
  monitor.run_parts(folds.count(), at_once, [&](std::size_t fold, Monitor& own) {
    if (own.must_hurry()) return;
    const Dataset others = folds.others(fold);
    try {
      const Fit fit =
          fit_model(std::make_shared<const TrainingRows>(others, options), options, own);
      scores[fold] = {whole, fit, folds.held_out(fold)};
    } catch (const Error& error) {
      fail("in fold {} of --cv, {}", fold + 1, error.what());
    }
  });
  return sum_up(whole, scores);
}

std::vector<Index> assign_folds(const Dataset& data, const TrainOptions& options) {
  check_options(options);
  const TrainingRows whole(data, options);
  return Folds(whole, options).fold_of();
}

}  // namespace hullsvm
