#include "data/training_rows.hpp"

#include <algorithm>
#include <cmath>

#include "data/labels.hpp"
#include "data/row_algebra.hpp"
#include "data/scaling.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

void check_shape(const Dataset& data, Task task) {
  if (data.rows() == 0 || data.features.columns() == 0) fail("{} is empty.", data.name);
  if (task == Task::classify && data.labels.size() != data.rows()) refuse_labels(data);
  if (task == Task::regress && data.targets.size() != data.rows()) {
    fail("{} needs a target for each row. Read it with the task of regression.", data.name);
  }
  const auto& weights = data.row_weights;
  if (!weights.empty() && (weights.size() != data.rows() ||
                           !std::all_of(weights.begin(), weights.end(),
                                        [](double w) { return w >= 0 && std::isfinite(w); }))) {
    fail("{} needs a finite row weight of at least 0 for each row.", data.name);
  }
}

}  // namespace

Index precomputed_column(const Dataset& data, Index row) {
  const Matrix& x = data.features;
  // In LIBSVM's form, feature 0 is the row's serial number.
  const double column =
      data.schema.index_base == 0 ? x.row(row).at(0) : real(data.row_number(row) - 1);
  const std::size_t file_rows = data.rows() + data.rows_left_out;
  const bool fits =
      x.is_sparse() ? column >= 0 && column <= real(limits::columns) && column == std::floor(column)
                    : x.columns() == file_rows;
  if (!fits) {
    fail("{}: a precomputed kernel needs one column for each of the {} rows, but there are {}.",
         data.name, file_rows, x.columns());
  }
  return static_cast<Index>(column);
}

void refuse_labels(const Dataset& data) {
  fail("{} needs one of its classes as the label of each row.", data.name);
}

TrainingRows::TrainingRows(const Dataset& data, const TrainOptions& options)
    : data_(data),
      task_(options.task),
      reads_columns_(std::holds_alternative<Precomputed>(options.kernel) ||
                     std::holds_alternative<CustomKernel>(options.kernel)) {
  check_shape(data, task_);
  choose_rows();
  if (task_ == Task::classify) {
    find_classes();
    weigh_classes(options.class_weights);
  }
  if (task_ == Task::regress) measure_targets();
  if (options.scale != Scale::none) {
    scale_columns(options);
  } else if (!is_linear(options.kernel) && !reads_columns_ && !rows().is_sparse()) {
    constexpr double mostly_zeros = 0.3;
    // A cell that is kept as text may be too small for its double to show.
    const bool zeros_are_exact = !data.written || data.written->texts.empty();
    if (zeros_are_exact && density(rows()) < mostly_zeros) own_rows_ = rows().to_sparse();
  }
}

void TrainingRows::choose_rows() {
  row_weights_ = data_.row_weights;
  if (std::erase(row_weights_, 0.0) == 0) return;
  if (row_weights_.empty()) fail("{}: every row has weight zero.", data_.name);
  source_rows_ = all_indices(data_.rows());
  std::erase_if(source_rows_, [&](Index row) { return data_.row_weights[row] == 0; });
  own_rows_ = data_.features.select(source_rows_);
}

void TrainingRows::find_classes() {
  std::vector<char> occurs(data_.classes.size());
  for (std::size_t i = 0; i < size() && classes_.size() < occurs.size(); ++i) {
    const Index label = data_.labels[source_row(i)];
    if (label >= occurs.size()) refuse_labels(data_);
    if (std::exchange(occurs[label], 1) == 0) classes_.push_back(label);
  }
  if (classes_.empty()) refuse_labels(data_);
  std::sort(classes_.begin(), classes_.end());
  if (classes_.size() > 1) return;
  fail("{}: every row{} is of the class {}, and a classifier needs more than one class.",
       data_.name, source_rows_.empty() ? "" : " of positive weight",
       quote(data_.classes[classes_[0]]));
}

std::vector<std::string> TrainingRows::class_names() const {
  if (task_ == Task::one_class) return {"-1", "1"};
  std::vector<std::string> names;
  names.reserve(classes_.size());
  for (const Index label : classes_) names.push_back(data_.classes[label]);
  return names;
}

std::vector<std::vector<Index>> TrainingRows::members() const {
  std::vector<std::vector<Index>> rows(data_.classes.size());
  for (Index i = 0; i < size(); ++i) {
    const Index label = data_.labels[source_row(i)];
    if (label >= rows.size()) refuse_labels(data_);
    rows[label].push_back(i);
  }
  std::erase_if(rows, [](const auto& own) { return own.empty(); });
  return rows;
}

void TrainingRows::weigh_classes(const ClassWeights& weights) {
  if (!weights.balanced && weights.by_class.empty()) return;
  class_weights_.assign(data_.classes.size(), 1.0);
  if (weights.balanced) {
    std::vector<Rational> totals;
    Rational all;
    for (const auto& rows : members()) {
      Rational& total = totals.emplace_back(row_weights_.empty() ? rows.size() : 0);
      for (std::size_t k = 0; !row_weights_.empty() && k < rows.size(); ++k) {
        total += data_.exact_value(row_weights_[rows[k]]);
      }
      all += total;
    }
    for (std::size_t k = 0; k < totals.size(); ++k) {
      class_weights_[classes_[k]] = Rational(all / (totals[k] * totals.size()));
    }
  }
  for (const auto& [label, weight] : weights.by_class) {
    const auto found =
        std::find(data_.classes.begin(), data_.classes.end(), canonical_label(label));
    if (found == data_.classes.end()) {
      fail("--class-weight names {}, but the classes are {}.", quote(label),
           quote_list(data_.classes));
    }
    if (!(weight.value() > 0 && std::isfinite(weight.value()))) {
      fail("--class-weight {}={} must be above 0.", label, weight.value());
    }
    Number& factor = class_weights_[static_cast<std::size_t>(found - data_.classes.begin())];
    factor = Rational(factor.exact() * weight.exact());
  }
}

void TrainingRows::measure_targets() {
  std::vector<double> targets(size());
  for (std::size_t i = 0; i < size(); ++i) {
    targets[i] = data_.targets[source_row(i)];
    if (std::abs(targets[i]) <= limits::magnitude) continue;
    fail("{}: the target of row {} is {}; the limit is {}.", data_.name,
         data_.row_number(source_row(i)), targets[i], limits::magnitude);
  }
  const double variance =
      column_moments(Matrix::dense(size(), 1, targets), row_weights_).variance[0];
  if (std::isnormal(variance)) target_spread_ = std::sqrt(variance);
  const auto middle = targets.begin() + std::ssize(targets) / 2;
  std::nth_element(targets.begin(), middle, targets.end());
  target_centre_ = *middle;
}

void TrainingRows::scale_columns(const TrainOptions& options) {
  if (rows().columns() > limits::tabled_columns) {
    fail("{}: scaling takes up to {} columns. Use --scale none.", data_.name,
         limits::tabled_columns);
  }
  const bool ignores_shifts = (is_linear(options.kernel) && task_ != Task::one_class) ||
                              std::holds_alternative<Rbf>(options.kernel);
  constexpr double dense_enough = 0.5;
  const bool centred = !rows().is_sparse() || !ignores_shifts || density(rows()) > dense_enough;
  for (const double largest : column_magnitudes(rows())) {
    if (largest == std::numeric_limits<double>::max()) {
      fail("{}: --scale takes values up to 1.8e308.", data_.name);
    }
  }
  scaling_ = fit_scaling(rows(), row_weights_, options.scale, centred);
  own_rows_ = apply_scaling(*scaling_, rows());
}

double TrainingRows::default_gamma() const {
  const auto narrow = without_empty_columns(rows());
  const auto variance = column_moments(narrow ? narrow->rows : rows(), row_weights_).variance;
  const double total = std::accumulate(variance.begin(), variance.end(), 0.0);
  return std::isnormal(total) ? 1 / total : 1;
}

}  // namespace hullsvm
