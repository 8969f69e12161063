#pragma once

#include <span>
#include <vector>

#include "data/training_rows.hpp"

namespace hullsvm {

/// A fold for each item, in a seeded order, with the items of each stratum spread evenly. What the
/// strata are called makes no difference.
std::vector<Index> deal_folds(std::span<const Index> strata, std::size_t folds, std::uint64_t seed);

/// The rows of a cross-validation.
class Folds {
 public:
  /// Throws Error if there are too few rows. `whole` must outlive this.
  Folds(const TrainingRows& whole, const TrainOptions& options);

  const TrainingRows& whole() const { return whole_; }
  std::size_t count() const { return count_; }
  /// By row of the Dataset; count() for a row of weight 0.
  const std::vector<Index>& fold_of() const { return fold_of_; }

  Dataset held_out(std::size_t fold) const { return rows_where(fold, true); }
  Dataset others(std::size_t fold) const { return rows_where(fold, false); }

 private:
  Dataset rows_where(std::size_t fold, bool inside) const;

  const TrainingRows& whole_;
  std::size_t count_;
  std::vector<Index> fold_of_;
};

}  // namespace hullsvm
