#include "data/training_set.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "data/exact_sum.hpp"
#include "data/labels.hpp"
#include "data/row_algebra.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

Index position_in(const std::vector<Index>& sorted, std::size_t value) {
  return static_cast<Index>(std::lower_bound(sorted.begin(), sorted.end(), value) - sorted.begin());
}

void check_shape(const Dataset& data) {
  if (data.rows() == 0 || data.features.columns() == 0) fail("{} is empty.", data.name);
  if (data.labels.size() != data.rows()) {
    fail("{} needs one of its classes as the label of each row.", data.name);
  }
  const auto& weights = data.row_weights;
  if (!weights.empty() && (weights.size() != data.rows() ||
                           !std::all_of(weights.begin(), weights.end(),
                                        [](double w) { return w >= 0 && std::isfinite(w); }))) {
    fail("{} needs a finite row weight of at least 0 for each row.", data.name);
  }
}

[[noreturn]] void refuse_classes(const Dataset& data, std::span<const Index> labels) {
  std::vector<std::string> present(data.classes.size());
  for (const Index label : labels) {
    if (label >= present.size()) fail("{} has a label that is none of its classes.", data.name);
    present[label] = data.classes[label];
  }
  std::erase(present, "");
  const bool all_weigh = std::count(data.row_weights.begin(), data.row_weights.end(), 0.0) == 0;
  if (present.empty()) fail("{}: every row has weight 0.", data.name);
  if (present.size() == 1) {
    fail("{}: every row{} is of the class {}, and a classifier needs two classes.", data.name,
         all_weigh ? "" : " of positive weight", quote(present[0]));
  }
  fail(
      "{}: there are {} classes ({}). Choose two, as in --classes {}, or another column with "
      "--label.",
      data.name, present.size(), quote_list(present), shell_word(present[0] + "," + present[1]));
}

}  // namespace

TrainingSet::TrainingSet(const Dataset& data, const TrainOptions& options) : data_(data) {
  check_shape(data);
  choose_rows();
  weigh_classes(options.class_weights);
  const bool ignores_shifts =
      is_linear(options.kernel) || std::holds_alternative<Rbf>(options.kernel);
  if (options.scale != Scale::none) {
    constexpr double dense_enough = 0.5;
    const bool centred = !rows().is_sparse() || !ignores_shifts || density(rows()) > dense_enough;
    for (const double largest : column_magnitudes(rows())) {
      if (largest == std::numeric_limits<double>::max()) {
        fail("{}: --scale takes values up to 1.8e308.", data.name);
      }
    }
    scaling_ = fit_scaling(rows(), row_weights_, options.scale, centred);
    own_rows_ = apply_scaling(*scaling_, rows());
  }
  const bool reads_columns = std::holds_alternative<Precomputed>(options.kernel) ||
                             std::holds_alternative<CustomKernel>(options.kernel);
  if (rows().is_sparse() && !reads_columns) drop_empty_columns();
  magnitudes_ = column_magnitudes(rows());
}

void TrainingSet::choose_rows() {
  const auto& weights = data_.row_weights;
  std::vector<Index> own_labels;
  if (std::find(weights.begin(), weights.end(), 0.0) != weights.end()) {
    for (Index i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      source_rows_.push_back(i);
      own_labels.push_back(data_.labels[i]);
      row_weights_.push_back(weights[i]);
    }
    own_rows_ = data_.features.select(source_rows_);
  } else {
    row_weights_ = weights;
  }
  const std::span<const Index> labels = own_rows_ ? own_labels : data_.labels;

  const Index one = labels.empty() ? 0 : labels.front();
  const auto second =
      std::find_if(labels.begin(), labels.end(), [&](Index label) { return label != one; });
  const Index other = second == labels.end() ? one : *second;
  const auto [first, last] = std::minmax(one, other);
  signs_.resize(labels.size());
  Sign* const signs = signs_.data();
  Index negatives = 0;
  Index positives = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const Index label = labels[i];
    negatives += label == std::min(one, other) ? 1 : 0;
    positives += label == std::max(one, other) ? 1 : 0;
    signs[i] = label == std::max(one, other) ? 1 : -1;
  }
  class_sizes_ = {negatives, positives};
  if (first == last || last >= data_.classes.size() || negatives + positives != labels.size()) {
    refuse_classes(data_, labels);
  }
  classes_ = {data_.classes[first], data_.classes[last]};
}

void TrainingSet::weigh_classes(const ClassWeights& weights) {
  if (weights.balanced) {
    const std::array totals{class_total<Rational>(0), class_total<Rational>(1)};
    const Rational half = (totals[0] + totals[1]) / 2;
    class_weights_ = {Rational(half / totals[0]), Rational(half / totals[1])};
  }
  for (const auto& [label, weight] : weights.by_class) {
    const auto* found = std::find(classes_.begin(), classes_.end(), canonical_label(label));
    if (found == classes_.end()) {
      fail("--class-weight names {}, but the classes are {} and {}.", quote(label),
           quote(classes_[0]), quote(classes_[1]));
    }
    if (!(weight.value() > 0 && std::isfinite(weight.value()))) {
      fail("--class-weight {}={} must be above 0.", label, weight.value());
    }
    Number& factor = class_weights_[static_cast<std::size_t>(found - classes_.begin())];
    factor = Rational(factor.exact() * weight.exact());
  }
  has_class_weights_ = weights.balanced || !weights.by_class.empty();
}

void TrainingSet::drop_empty_columns() {
  const Matrix& x = rows();
  std::vector<Index> used;
  if (x.columns() > x.indices().size()) {
    used.assign(x.indices().begin(), x.indices().end());
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
  } else {
    std::vector<char> occurs(x.columns());
    for (const Index column : x.indices()) occurs[column] = 1;
    used = all_indices(x.columns());
    std::erase_if(used, [&](Index column) { return occurs[column] == 0; });
  }
  if (used.empty()) used.push_back(0);
  if (2 * used.size() > x.columns()) return;
  std::vector<Index> indices(x.indices().begin(), x.indices().end());
  for (Index& index : indices) index = position_in(used, index);
  own_rows_ = x.with_cells(used.size(), std::move(indices), {x.values().begin(), x.values().end()});
  source_columns_ = std::move(used);
}

std::optional<Index> TrainingSet::find_row(std::size_t source_row) const {
  if (source_rows_.empty()) {
    return source_row < size() ? std::optional(static_cast<Index>(source_row)) : std::nullopt;
  }
  const Index row = position_in(source_rows_, source_row);
  return row < size() && source_rows_[row] == source_row ? std::optional(row) : std::nullopt;
}

std::optional<Index> TrainingSet::find_row_number(std::size_t number) const {
  const auto& numbers = data_.row_numbers;
  const std::size_t row = numbers.empty() ? number - 1 : position_in(numbers, number);
  return row < data_.rows() && data_.row_number(row) == number ? find_row(row) : std::nullopt;
}

std::vector<Index> TrainingSet::source_rows_of(Sign sign) const {
  std::vector<Index> rows;
  for (std::size_t i = 0; i < size(); ++i) {
    if (signs_[i] == sign) rows.push_back(source_row(i));
  }
  return rows;
}

template <>
double TrainingSet::row_weight(std::size_t row) const {
  return class_weights_[side_of(signs_[row])].value() *
         (row_weights_.empty() ? 1.0 : row_weights_[row]);
}

template <>
Rational TrainingSet::row_weight(std::size_t row) const {
  const Rational factor = class_weights_[side_of(signs_[row])].exact();
  return row_weights_.empty() ? factor : factor * data_.exact_value(row_weights_[row]);
}

template <class Scalar>
Scalar TrainingSet::class_total(std::size_t side) const {
  if (row_weights_.empty()) return class_weights_[side].as<Scalar>() * Scalar(class_sizes_[side]);
  Scalar total = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    if (side_of(signs_[i]) == side) total += row_weight<Scalar>(i);
  }
  return total;
}

template <class Scalar>
ColumnScale<Scalar> TrainingSet::scale_of(std::size_t column) const {
  if (!scaling_) return {Scalar(0), Scalar(1)};
  const Index source = source_column(column);
  if constexpr (std::is_floating_point_v<Scalar>) {
    return column_scale(*scaling_, source);
  } else {
    return column_scale(data_.exact_value(scaling_->low[source]),
                        data_.exact_value(scaling_->high[source]), scaling_->centred);
  }
}

template double TrainingSet::class_total(std::size_t) const;
template Rational TrainingSet::class_total(std::size_t) const;
template ColumnScale<double> TrainingSet::scale_of(std::size_t) const;
template ColumnScale<Rational> TrainingSet::scale_of(std::size_t) const;

double TrainingSet::default_gamma() const {
  const auto variance = column_moments(rows(), row_weights_).variance;
  const double total = std::accumulate(variance.begin(), variance.end(), 0.0);
  return std::isnormal(total) ? 1 / total : 1;
}

Terms<Rational> TrainingSet::transform(Terms<Rational> cells, std::size_t count) const {
  if (scaling_ && scaling_->centred) {
    Terms<Rational> every(rows().columns());
    for (Index j = 0; j < every.size(); ++j) every[j].index = j;
    for (auto& cell : cells) every[cell.index].value = std::move(cell.value);
    cells = std::move(every);
  }
  for (auto& [column, value] : cells) {
    if (!source_columns_.empty()) column = position_in(source_columns_, column);
    if (!scaling_) continue;
    const auto scale = scale_of<Rational>(column);
    value = (value - scale.shift * count) / scale.spread;
  }
  std::erase_if(cells, [](const auto& cell) { return cell.value == 0; });
  return cells;
}

Terms<Rational> TrainingSet::exact_row(std::size_t row) const {
  const RowView source = data_.features.row(source_row(row));
  Terms<Rational> cells;
  cells.reserve(source.size());
  for (std::size_t cell = 0; cell < source.size(); ++cell) {
    cells.push_back({source.column(cell), data_.exact_cell(source_row(row), cell)});
  }
  return transform(std::move(cells), 1);
}

Terms<Rational> TrainingSet::exact_sum(std::span<const Index> rows) const {
  if (rows.size() == 1) return exact_row(rows.front());
  std::vector<Index> sources(rows.begin(), rows.end());
  for (Index& row : sources) row = source_row(row);
  return transform(exact_row_sum(data_, sources), rows.size());
}

Index TrainingSet::precomputed_column(std::size_t row) const {
  // In LIBSVM's form, feature 0 is the row's serial number.
  const double column = data_.schema.index_base == 0 ? rows().row(row).at(0)
                                                     : real(data_.row_number(source_row(row)) - 1);
  const std::size_t file_rows = data_.rows() + data_.rows_left_out;
  const bool fits = rows().is_sparse() ? column >= 0 && column <= real(limits::columns) &&
                                             column == std::floor(column)
                                       : rows().columns() == file_rows;
  if (!fits) {
    fail("{}: a precomputed kernel needs one column for each of the {} rows, but there are {}.",
         data_.name, file_rows, rows().columns());
  }
  return static_cast<Index>(column);
}

double TrainingSet::rounding(std::size_t column) const {
  const double magnitude = magnitudes_[column];
  if (magnitude == std::numeric_limits<double>::max()) return infinity;
  if (!scaling_) {
    return data_.written ? epsilon * magnitude + std::numeric_limits<double>::min() : 0;
  }
  const Index source = source_column(column);
  const double ends = std::abs(scaling_->low[source]) + std::abs(scaling_->high[source]);
  return 4 * epsilon * (1 + magnitude) * (1 + ends / scale_of<double>(column).spread);
}

}  // namespace hullsvm
