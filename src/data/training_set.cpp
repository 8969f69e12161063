#include "data/training_set.hpp"

#include <algorithm>
#include <cmath>
#include "data/exact_sum.hpp"
#include "data/row_algebra.hpp"
#include "support/fail.hpp"

#include "support/text.hpp"

namespace hullsvm {

TrainingSet::TrainingSet(const Dataset& data, const TrainOptions& options)
    : TrainingSet(std::make_shared<const TrainingRows>(data, options), options.task) {}

TrainingSet::TrainingSet(Whole whole, Task task, std::span<const Index> chosen)
    : whole_(std::move(whole)), task_(task), classes_(whole_->class_names()) {
  if (chosen.empty() && classes_.size() > 2) {
    fail(
        "{}: there are {} classes ({}). Choose two, as in --classes {}, or another column with "
        "--label.",
        data().name, classes_.size(), quote_list(classes_),
        shell_word(classes_[0] + "," + classes_[1]));
  }
  choose_rows(chosen);
  signs_.assign(rows().rows(), 1);
  class_sizes_ = {0, size()};
  if (task == Task::classify) sign_by_class();
  if (task == Task::regress) {
    for (std::size_t i = 1; i < size(); i += 2) signs_[i] = -1;
    class_sizes_.fill(size() / 2);
  }
  if (auto narrow = whole_->reads_columns() ? std::nullopt : without_empty_columns(rows())) {
    own_rows_ = std::move(narrow->rows);
    source_columns_ = std::move(narrow->source_columns);
  }
  magnitudes_ = column_magnitudes(rows());
}

void TrainingSet::choose_rows(std::span<const Index> chosen) {
  if (chosen.empty() && task_ != Task::regress) {
    source_rows_ = whole_->source_rows();
    row_weights_ = whole_->row_weights();
    return;
  }
  std::vector<Index> own;
  for (Index k = 0; k < (chosen.empty() ? whole_->size() : chosen.size()); ++k) {
    own.insert(own.end(), task_ == Task::regress ? 2 : 1, chosen.empty() ? k : chosen[k]);
  }
  own_rows_ = whole_->rows().select(own);
  for (const Index row : own) {
    source_rows_.push_back(whole_->source_row(row));
    if (!whole_->row_weights().empty()) row_weights_.push_back(whole_->row_weights()[row]);
  }
}

void TrainingSet::sign_by_class() {
  std::vector<Index> own_labels;
  own_labels.reserve(source_rows_.size());
  for (const Index row : source_rows_) own_labels.push_back(data().labels[row]);
  const std::span<const Index> labels = source_rows_.empty() ? data().labels : own_labels;

  const auto other =
      std::find_if(labels.begin(), labels.end(), [&](Index label) { return label != labels[0]; });
  if (other == labels.end()) refuse_labels(data());
  const Index first = std::min(labels[0], *other);
  const Index last = std::max(labels[0], *other);
  Sign* const signs = signs_.data();
  Index negatives = 0;
  Index positives = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const Index label = labels[i];
    negatives += label == first ? 1 : 0;
    positives += label == last ? 1 : 0;
    signs[i] = label == last ? 1 : -1;
  }
  if (negatives + positives != labels.size()) refuse_labels(data());
  class_sizes_ = {negatives, positives};
  classes_ = {data().classes[first], data().classes[last]};
  if (const auto& weights = whole_->class_weights(); !weights.empty()) {
    class_weights_ = {weights[first], weights[last]};
  }
}

std::optional<Index> TrainingSet::find_row(std::size_t source_row) const {
  if (source_rows_.empty()) {
    return source_row < size() ? std::optional(static_cast<Index>(source_row)) : std::nullopt;
  }
  const Index row = position_in(source_rows_, source_row);
  return row < size() && source_rows_[row] == source_row ? std::optional(row) : std::nullopt;
}

std::optional<Index> TrainingSet::find_row_number(std::size_t number) const {
  const auto& numbers = data().row_numbers;
  const std::size_t row = numbers.empty() ? number - 1 : position_in(numbers, number);
  return row < data().rows() && data().row_number(row) == number ? find_row(row) : std::nullopt;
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
  return row_weights_.empty() ? factor : factor * data().exact_value(row_weights_[row]);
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
  if (!scaling()) return {Scalar(0), Scalar(1)};
  const Index source = source_column(column);
  if constexpr (std::is_floating_point_v<Scalar>) {
    return column_scale(*scaling(), source);
  } else {
    return column_scale(data().exact_value(scaling()->low[source]),
                        data().exact_value(scaling()->high[source]), scaling()->centred);
  }
}

template <class Scalar>
Scalar TrainingSet::target_centre() const {
  if constexpr (std::is_floating_point_v<Scalar>) {
    return whole_->target_centre();
  } else {
    return data().exact_value(whole_->target_centre());
  }
}

template <class Scalar>
Scalar TrainingSet::target(std::size_t row) const {
  if constexpr (std::is_floating_point_v<Scalar>) {
    return data().targets[source_row(row)] - target_centre<Scalar>();
  } else {
    return data().exact_target(source_row(row)) - target_centre<Scalar>();
  }
}

template double TrainingSet::target_centre() const;
template Rational TrainingSet::target_centre() const;
template double TrainingSet::target(std::size_t) const;
template Rational TrainingSet::target(std::size_t) const;
template double TrainingSet::class_total(std::size_t) const;
template Rational TrainingSet::class_total(std::size_t) const;
template ColumnScale<double> TrainingSet::scale_of(std::size_t) const;
template ColumnScale<Rational> TrainingSet::scale_of(std::size_t) const;

Terms<Rational> TrainingSet::transform(Terms<Rational> cells, std::size_t count) const {
  if (scaling() && scaling()->centred) {
    Terms<Rational> every(rows().columns());
    for (Index j = 0; j < every.size(); ++j) every[j].index = j;
    for (auto& cell : cells) every[cell.index].value = std::move(cell.value);
    cells = std::move(every);
  }
  for (auto& [column, value] : cells) {
    if (!source_columns_.empty()) column = position_in(source_columns_, column);
    if (!scaling()) continue;
    const auto scale = scale_of<Rational>(column);
    value = (value - scale.shift * count) / scale.spread;
  }
  std::erase_if(cells, [](const auto& cell) { return cell.value == 0; });
  return cells;
}

Terms<Rational> TrainingSet::exact_row(std::size_t row) const {
  const RowView source = data().features.row(source_row(row));
  Terms<Rational> cells;
  cells.reserve(source.size());
  for (std::size_t cell = 0; cell < source.size(); ++cell) {
    cells.push_back({source.column(cell), data().exact_cell(source_row(row), cell)});
  }
  return transform(std::move(cells), 1);
}

Terms<Rational> TrainingSet::exact_sum(std::span<const Index> rows) const {
  if (rows.size() == 1) return exact_row(rows.front());
  std::vector<Index> sources(rows.begin(), rows.end());
  for (Index& row : sources) row = source_row(row);
  return transform(exact_row_sum(data(), sources), rows.size());
}

double TrainingSet::rounding(std::size_t column) const {
  const double magnitude = magnitudes_[column];
  if (magnitude == std::numeric_limits<double>::max()) return infinity;
  if (!scaling()) {
    return data().written ? epsilon * magnitude + std::numeric_limits<double>::min() : 0;
  }
  const Index source = source_column(column);
  const double ends = std::abs(scaling()->low[source]) + std::abs(scaling()->high[source]);
  return 4 * epsilon * (1 + magnitude) * (1 + ends / scale_of<double>(column).spread);
}

}  // namespace hullsvm
