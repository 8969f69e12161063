#pragma once

#include <span>
#include <vector>

#include "data/training_set.hpp"
#include "kernel/kernel_matrix.hpp"

namespace hullsvm {

/// The kernel matrix of a training set with itself.
class FeatureSpace {
 public:
  /// `set` must outlive the space.
  FeatureSpace(const TrainingSet& set, const Kernel& kernel);

  /// For any kernel but a precomputed one.
  FeatureSpace(const Matrix& rows, const Kernel& kernel) : rows_(rows), matrix_(kernel, rows) {}

  const KernelMatrix& matrix() const { return matrix_; }
  const Matrix& rows() const { return rows_; }
  const Matrix& sources() const { return matrix_.sources(); }

  double operator()(Index a, Index b) const {
    return evaluate(matrix_.kernel(), rows_.row(a), sources().row(b));
  }

  /// The inner product of a combination of rows with every row.
  std::vector<double> project(const Terms<double>& terms) const;

  /// The kernel matrix of some rows, one row after another.
  std::vector<double> gram(std::span<const Index> rows) const;

 private:
  const Matrix& rows_;
  Matrix precomputed_columns_;
  KernelMatrix matrix_;
};

}  // namespace hullsvm
