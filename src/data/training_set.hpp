#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "data/scaling.hpp"
#include "data/training_rows.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

/// +1 for the positive class and -1 for the negative one.
using Sign = std::int8_t;

/// Arrays over the two classes hold the negative one first.
inline std::size_t side_of(Sign sign) { return sign > 0 ? 1 : 0; }

/// The signed rows that one function is fitted to, in doubles as well as exactly. Every route
/// starts from this. For regression each row comes twice, positive and then negative.
class TrainingSet {
 public:
  using Whole = std::shared_ptr<const TrainingRows>;

  /// Throws Error for more than two classes. `data` must outlive the set.
  TrainingSet(const Dataset& data, const TrainOptions& options);
  /// The `chosen` rows of the whole, in ascending order, or all. They are signed as for `task`.
  TrainingSet(Whole whole, Task task, std::span<const Index> chosen = {});

  const Dataset& data() const { return whole_->data(); }
  const TrainingRows& whole() const { return *whole_; }
  Task task() const { return task_; }
  const Matrix& rows() const { return own_rows_ ? *own_rows_ : whole_->rows(); }
  std::size_t size() const { return signs_.size(); }
  const std::vector<Sign>& signs() const { return signs_; }
  const std::vector<std::string>& classes() const { return classes_; }

  /// Where a row or column of rows() stands in the Dataset. Empty columns may be left out.
  Index source_row(std::size_t row) const {
    return source_rows_.empty() ? static_cast<Index>(row) : source_rows_[row];
  }
  Index source_column(std::size_t column) const {
    return source_columns_.empty() ? static_cast<Index>(column) : source_columns_[column];
  }
  /// The first row of this set that a row of the Dataset became.
  std::optional<Index> find_row(std::size_t source_row) const;

  /// The same for a row number of the file.
  std::optional<Index> find_row_number(std::size_t number) const;
  /// The rows of the Dataset that make up one class.
  std::vector<Index> source_rows_of(Sign sign) const;

  bool is_weighted() const { return !row_weights_.empty() || !whole_->class_weights().empty(); }
  /// The row's weight times its class's.
  template <class Scalar>
  Scalar row_weight(std::size_t row) const;
  template <class Scalar>
  Scalar class_total(std::size_t side) const;
  const std::array<Number, 2>& class_weights() const { return class_weights_; }

  /// A row's target, less target_centre().
  template <class Scalar>
  Scalar target(std::size_t row) const;
  template <class Scalar>
  Scalar target_centre() const;

  const std::optional<Scaling>& scaling() const { return whole_->scaling(); }
  /// How a column of rows() was scaled.
  template <class Scalar>
  ColumnScale<Scalar> scale_of(std::size_t column) const;

  /// The cells of a row that are not zero.
  Terms<Rational> exact_row(std::size_t row) const;
  /// The sum of some rows, likewise.
  Terms<Rational> exact_sum(std::span<const Index> rows) const;
  Index precomputed_column(std::size_t row) const {
    return hullsvm::precomputed_column(data(), source_row(row));
  }
  /// Each column's largest absolute value.
  const std::vector<double>& magnitudes() const { return magnitudes_; }
  /// A bound on how far a column's doubles are from its exact values.
  double rounding(std::size_t column) const;

 private:
  void choose_rows(std::span<const Index> chosen);
  void sign_by_class();
  /// Takes the sum of `count` rows from the Dataset's columns and units to this set's.
  Terms<Rational> transform(Terms<Rational> cells, std::size_t count) const;

  Whole whole_;
  Task task_;
  std::optional<Matrix> own_rows_;
  std::vector<Index> source_rows_;
  std::vector<Index> source_columns_;
  std::vector<Sign> signs_;
  std::vector<std::string> classes_;
  std::array<std::size_t, 2> class_sizes_{};
  std::vector<double> row_weights_;
  std::array<Number, 2> class_weights_{1.0, 1.0};

  std::vector<double> magnitudes_;
};

template <>
double TrainingSet::row_weight(std::size_t row) const;
template <>
Rational TrainingSet::row_weight(std::size_t row) const;

}  // namespace hullsvm
