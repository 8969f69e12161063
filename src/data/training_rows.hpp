#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/scaling.hpp"

namespace hullsvm {

/// The rows of positive weight, scaled, with what all of a model's functions have in common.
class TrainingRows {
 public:
  /// Throws Error unless the data suits the task. `data` must outlive this.
  TrainingRows(const Dataset& data, const TrainOptions& options);

  const Dataset& data() const { return data_; }
  Task task() const { return task_; }
  const Matrix& rows() const { return own_rows_ ? *own_rows_ : data_.features; }
  std::size_t size() const { return rows().rows(); }
  /// Where the rows stand in the Dataset; empty if none was left out.
  const std::vector<Index>& source_rows() const { return source_rows_; }
  Index source_row(std::size_t row) const {
    return source_rows_.empty() ? static_cast<Index>(row) : source_rows_[row];
  }
  /// Empty when all are 1.
  const std::vector<double>& row_weights() const { return row_weights_; }

  /// The Dataset's classes that have rows here.
  const std::vector<Index>& classes() const { return classes_; }
  /// As a model has them.
  std::vector<std::string> class_names() const;
  /// The positions of the rows of each of classes().
  std::vector<std::vector<Index>> members() const;
  /// By the Dataset's classes; empty when all are 1.
  const std::vector<Number>& class_weights() const { return class_weights_; }

  const std::optional<Scaling>& scaling() const { return scaling_; }
  /// Whether the kernel tells columns apart by their numbers.
  bool reads_columns() const { return reads_columns_; }
  /// 1 / the sum of the column variances.
  double default_gamma() const;

  /// A middle target, from which solvers measure the others.
  double target_centre() const { return target_centre_; }
  /// The targets' standard deviation, or 1 if they do not vary.
  double target_spread() const { return target_spread_; }

 private:
  void choose_rows();
  void find_classes();
  void weigh_classes(const ClassWeights& weights);
  void measure_targets();
  void scale_columns(const TrainOptions& options);

  const Dataset& data_;
  Task task_;
  bool reads_columns_;
  std::optional<Matrix> own_rows_;
  std::vector<Index> source_rows_;
  std::vector<double> row_weights_;
  std::vector<Index> classes_;
  std::vector<Number> class_weights_;
  std::optional<Scaling> scaling_;
  double target_centre_ = 0;
  double target_spread_ = 1;
};

/// For a precomputed kernel, the column that holds every row's kernel value with this row.
Index precomputed_column(const Dataset& data, Index row);

/// Throws Error for a Dataset whose labels and classes do not match.
[[noreturn]] void refuse_labels(const Dataset& data);

}  // namespace hullsvm
