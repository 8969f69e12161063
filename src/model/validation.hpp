#pragma once

#include <map>

#include "data/error_tally.hpp"
#include "data/folds.hpp"
#include "hullsvm/train.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// How one fold's rows fared.
struct FoldScore {
  bool is_finished = false;
  std::map<std::array<Index, 2>, double> confusion;  ///< By true and predicted class.
  ErrorTally errors;
};

/// A score for each of several models, whose functions stand one after another in `parts`.
std::vector<FoldScore> score_fold(const TrainingRows& whole, const ModelParts& parts,
                                  const Dataset& held_out);

CrossValidation sum_up(const TrainingRows& whole, std::span<const FoldScore> folds);

/// The options without all that only the final model needs.
TrainOptions options_for_folds(TrainOptions options);

CrossValidation cross_validate(const Folds& folds, const TrainOptions& given, Monitor& monitor);

}  // namespace hullsvm
