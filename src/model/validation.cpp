#include "model/validation.hpp"

#include "data/class_pairs.hpp"
#include "hullsvm/tune.hpp"
#include "model/functions.hpp"
#include "model/model_fit.hpp"
#include "model/validate.hpp"
#include "model/votes.hpp"
#include "support/fail.hpp"

namespace hullsvm {

namespace {

std::size_t functions_per_model(const ModelParts& parts) {
  return pair_count(std::max<std::size_t>(parts.classes.size(), 2));
}

/// For each row, each model's target or position in parts.classes.
std::vector<double> predictions(const ModelParts& parts, std::size_t models, const Dataset& data) {
  const std::size_t size = functions_per_model(parts);
  return Functions(parts).reduced(data, models, [&](auto values, auto out) {
    std::vector<double> scores(size > 1 ? parts.classes.size() : 1);
    for (std::size_t k = 0; k < models; ++k) {
      score_classes(values.subspan(k * size, size), parts.ties, scores);
      out[k] = parts.task == Task::regress ? scores[0] : winner_of(scores, parts.ties);
    }
  });
}

}  // namespace

std::vector<FoldScore> score_fold(const TrainingRows& whole, const ModelParts& parts,
                                  const Dataset& held_out) {
  std::vector<FoldScore> scores(parts.functions.size() / functions_per_model(parts));
  const std::vector<double> predicted = predictions(parts, scores.size(), held_out);
  const std::vector<std::string> names = whole.class_names();
  std::vector<Index> positions;  // The fold may lack a class.
  for (const std::string& name : parts.classes) {
    positions.push_back(Index(std::find(names.begin(), names.end(), name) - names.begin()));
  }
  for (std::size_t k = 0; k < scores.size(); ++k) {
    scores[k].is_finished = !parts.stopped_early;
    for (std::size_t i = 0; i < held_out.rows(); ++i) {
      const double weight = held_out.row_weights.empty() ? 1 : held_out.row_weights[i];
      const double found = predicted[i * scores.size() + k];
      if (whole.task() == Task::regress) {
        scores[k].errors.add(held_out.targets[i], found, weight);
        continue;
      }
      const Index truth =
          whole.task() == Task::classify ? position_in(whole.classes(), held_out.labels[i]) : 1;
      scores[k].confusion[{truth, positions[static_cast<std::size_t>(found)]}] += weight;
    }
  }
  return scores;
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
  options.check = options.finds_contact = options.probabilities = options.polishes = false;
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
      if (fit.model) scores[fold] = score_fold(whole, fit.model->parts(), folds.held_out(fold))[0];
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
