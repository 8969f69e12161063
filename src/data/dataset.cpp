#include "hullsvm/dataset.hpp"

#include <algorithm>

#include "data/labels.hpp"
#include "data/written.hpp"
#include "support/fail.hpp"

namespace hullsvm {

std::string Schema::feature_name(std::size_t feature) const {
  if (feature < feature_names.size()) return feature_names[feature];
  if (feature < feature_positions.size()) {
    return fmt::format("column {}", feature_positions[feature] + 1);
  }
  return fmt::format("feature {}", feature + index_base.value_or(1));
}

Rational Dataset::exact_cell(std::size_t row, std::size_t cell) const {
  const std::size_t position = features.first_cell(row) + cell;
  const double value = features.values()[position];
  if (!written) return {value};
  if (const std::string* text = kept_text(written->texts, position))
    return Number::parse(*text).exact();
  return written_value(value, kept_tail(*written, position));
}

Rational Dataset::exact_target(std::size_t row) const {
  const std::string* text = written ? kept_text(written->targets, row) : nullptr;
  return text != nullptr ? Number::parse(*text).exact() : exact_value(targets[row]);
}

Rational Dataset::exact_value(double value) const {
  return written ? written_value(value, 0) : Rational(value);
}

Dataset make_dataset(Matrix features, const std::vector<std::string>& labels) {
  if (labels.size() != features.rows()) {
    fail("there are {} rows but {} labels.", features.rows(), labels.size());
  }
  Dataset data = make_unlabelled_dataset(std::move(features));
  LabelTable spellings;
  data.labels.reserve(labels.size());
  for (const auto& label : labels) data.labels.push_back(spellings.intern(label));
  for (const auto& name : spellings.names()) data.classes.push_back(canonical_label(name));
  order_classes(data);
  return data;
}

Dataset make_dataset(Matrix features, const std::vector<int>& labels) {
  std::vector<std::string> names;
  names.reserve(labels.size());
  for (const int label : labels) names.push_back(std::to_string(label));
  return make_dataset(std::move(features), names);
}

Dataset make_unlabelled_dataset(Matrix features, std::vector<double> targets) {
  Dataset data;
  data.schema.features = features.columns();
  data.features = std::move(features);
  data.targets = std::move(targets);
  return data;
}

Dataset make_exact_dataset(const std::vector<std::vector<Rational>>& rows,
                           const std::vector<std::string>& labels) {
  constexpr double largest = std::numeric_limits<double>::max();
  std::vector<std::vector<double>> rounded;
  WrittenCells written;
  for (const auto& row : rows) {
    auto& cells = rounded.emplace_back();
    for (const Rational& value : row) {
      cells.push_back(std::clamp(to_double(value), -largest, largest));
      written.texts.emplace_back(written.texts.size(), value.str());
    }
  }
  Matrix features = Matrix::from_rows(rounded);
  Dataset data = labels.empty() ? make_unlabelled_dataset(std::move(features))
                                : make_dataset(std::move(features), labels);
  data.written = std::move(written);
  return data;
}

}  // namespace hullsvm
