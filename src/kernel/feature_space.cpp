#include "kernel/feature_space.hpp"

#include "data/row_algebra.hpp"

namespace hullsvm {
namespace {

Matrix columns_of_rows(const TrainingSet& set) {
  std::vector<double> columns(set.size());
  for (std::size_t i = 0; i < set.size(); ++i) columns[i] = set.precomputed_column(i);
  return Matrix::dense(set.size(), 1, std::move(columns));
}

}  // namespace

FeatureSpace::FeatureSpace(const TrainingSet& set, const Kernel& kernel)
    : rows_(set.rows()),
      precomputed_columns_(std::holds_alternative<Precomputed>(kernel) ? columns_of_rows(set)
                                                                       : Matrix()),
      matrix_(kernel, precomputed_columns_.rows() > 0 ? precomputed_columns_ : rows_) {}

std::vector<double> FeatureSpace::project(const Terms<double>& terms) const {
  std::vector<double> projections(rows_.rows());
  KernelSum<double>(matrix_, terms).add_to(rows_, all_indices(rows_.rows()), projections.data());
  return projections;
}

std::vector<double> FeatureSpace::gram(std::span<const Index> rows) const {
  std::vector<double> entries(rows.size() * rows.size());
  std::vector<double*> lines(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) lines[i] = &entries[i * rows.size()];
  matrix_.fill_symmetric(rows_, rows, lines.data());
  return entries;
}

}  // namespace hullsvm
