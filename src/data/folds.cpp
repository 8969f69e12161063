#include "data/folds.hpp"

#include <algorithm>
#include <map>

#include "data/subset.hpp"
#include "support/fail.hpp"
#include "support/numeric.hpp"
#include "support/random.hpp"

namespace hullsvm {

std::vector<Index> deal_folds(std::span<const Index> strata, std::size_t folds,
                              std::uint64_t seed) {
  std::vector<Index> order = all_indices(strata.size());
  Dice dice(seed);
  for (int k = static_cast<int>(order.size()) - 1; k > 0; --k) {
    std::iter_swap(order.begin() + k, order.begin() + dice.between(0, k));
  }
  std::map<Index, Index> first_item;
  std::vector<Index> rank(strata.size());
  for (Index i = 0; i < rank.size(); ++i) rank[i] = first_item.emplace(strata[i], i).first->second;
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return rank[a] < rank[b]; });
  std::vector<Index> fold_of(order.size());
  for (std::size_t k = 0; k < order.size(); ++k) fold_of[order[k]] = static_cast<Index>(k % folds);
  return fold_of;
}

Folds::Folds(const TrainingRows& whole, const TrainOptions& options)
    : whole_(whole), count_(options.folds.value_or(5)) {
  const Dataset& data = whole.data();
  if (count_ > whole.size()) {
    fail("--cv {} needs a row for each fold, but {} has {}.", count_, data.name, whole.size());
  }
  std::vector<Index> strata(whole.size());
  if (whole.task() == Task::classify) {
    const auto members = whole.members();
    if (std::count_if(members.begin(), members.end(), [](auto& own) { return own.size() > 1; }) <
        2) {
      fail("{}: cross-validation needs two classes with at least two rows each.", data.name);
    }
    for (std::size_t i = 0; i < strata.size(); ++i) strata[i] = data.labels[whole.source_row(i)];
  }
  const std::vector<Index> dealt = deal_folds(strata, count_, options.seed);
  fold_of_.assign(data.rows(), static_cast<Index>(count_));
  for (std::size_t i = 0; i < dealt.size(); ++i) fold_of_[whole.source_row(i)] = dealt[i];
}

Dataset Folds::rows_where(std::size_t fold, bool inside) const {
  std::vector<Index> rows = all_indices(fold_of_.size());
  std::erase_if(rows,
                [&](Index i) { return fold_of_[i] == count_ || (fold_of_[i] == fold) != inside; });
  return subset(whole_.data(), rows);
}

}  // namespace hullsvm
