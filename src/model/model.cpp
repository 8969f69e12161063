#include "hullsvm/model.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "data/class_pairs.hpp"
#include "model/functions.hpp"
#include "model/votes.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

bool all_finite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); });
}

bool all_below(std::span<const Index> indices, std::size_t end) {
  return std::all_of(indices.begin(), indices.end(), [&](Index index) { return index < end; });
}

bool fits_together(const Schema& schema) {
  return schema.features > 0 &&
         (schema.feature_names.empty() || schema.feature_names.size() == schema.features) &&
         (schema.table_width == 0 || (schema.feature_positions.size() == schema.features &&
                                      schema.label_position.value_or(0) < schema.table_width &&
                                      all_below(schema.feature_positions, schema.table_width)));
}

bool fits_together(const DecisionFunction& f, const ModelParts& parts) {
  const auto& columns = f.w_columns;
  const std::size_t features = parts.schema.features;
  const std::size_t plane = parts.support_rows ? 0 : columns.empty() ? features : columns.size();
  const Calibration calibration = f.calibration.value_or(Calibration{});
  return all_finite(std::array{f.b, calibration.slope, calibration.offset}) && all_finite(f.w) &&
         f.w.size() == plane && columns.size() <= plane && all_below(columns, features) &&
         std::is_sorted(columns.begin(), columns.end()) &&
         (!f.exact_plane || (!parts.support_rows && f.exact_plane->w.size() == plane)) &&
         all_finite(f.coefficients) && f.coefficients.size() == f.rows.size() &&
         all_below(f.rows, parts.support_rows ? parts.support_rows->rows() : 0) &&
         f.calibration.has_value() == parts.functions[0].calibration.has_value();
}

bool fits_together(const ModelParts& parts) {
  const std::size_t classes = parts.classes.size();
  const std::size_t features = parts.schema.features;
  const bool classes_fit = parts.task == Task::classify
                               ? classes >= 2
                               : classes == (parts.task == Task::regress ? 0 : 2);
  const auto& rows = parts.support_rows;
  const auto is_column = [](double value) { return value >= 0 && value <= real(limits::columns); };
  const bool rows_fit =
      !rows ? is_linear(parts.kernel) && !parts.scaling
      : std::holds_alternative<Precomputed>(parts.kernel)
          ? rows->columns() == 1 && !rows->is_sparse() &&
                std::all_of(rows->values().begin(), rows->values().end(), is_column)
          : rows->columns() == features;
  return fits_together(parts.schema) && classes_fit && rows_fit &&
         parts.functions.size() == pair_count(std::max<std::size_t>(classes, 2)) &&
         (!parts.scaling ||
          (parts.scaling->low.size() == features && parts.scaling->high.size() == features)) &&
         std::all_of(parts.functions.begin(), parts.functions.end(),
                     [&](const auto& function) { return fits_together(function, parts); });
}

}  // namespace

struct Model::Prepared {
  explicit Prepared(ModelParts given) : parts(std::move(given)) {}

  /// They are laid out when they are first needed.
  const Functions& functions() const {
    std::call_once(is_laid_out, [&] { laid_out.emplace(parts); });
    return *laid_out;
  }

  Functions::Reduce scorer() const {
    return [this](auto values, auto scores) { score_classes(values, parts.ties, scores); };
  }

  ModelParts parts;
  mutable std::once_flag is_laid_out;
  mutable std::optional<Functions> laid_out;
};

Model::Model(ModelParts parts) {
  if (!fits_together(parts)) fail("the parts of the model do not fit together.");
  prepared_ = std::make_shared<const Prepared>(std::move(parts));
}

const ModelParts& Model::parts() const { return prepared_->parts; }

double Model::decision_value(RowView row) const {
  if (values_per_row() > 1) fail("with more than two classes, use decision_values().");
  return prepared_->functions().at(row);
}

std::size_t Model::values_per_row() const {
  return parts().classes.size() > 2 ? parts().classes.size() : 1;
}

std::vector<double> Model::decision_values(const Matrix& rows) const {
  return prepared_->functions().reduced(rows, values_per_row(), prepared_->scorer());
}

std::vector<double> Model::decision_values(const Dataset& data) const {
  return prepared_->functions().reduced(data, values_per_row(), prepared_->scorer());
}

std::vector<double> Model::pair_values(const Matrix& rows) const {
  return prepared_->functions().reduced(rows, parts().functions.size(), [](auto values, auto out) {
    std::copy(values.begin(), values.end(), out.begin());
  });
}

std::vector<double> Model::probabilities(const Dataset& data) const {
  if (!parts().functions[0].calibration || parts().task != Task::classify) {
    fail("this model has no probabilities. Train it with --probabilities.");
  }
  return prepared_->functions().reduced(data, parts().classes.size(), [&](auto values, auto out) {
    score_classes(values, parts().ties, out);
    couple_probabilities(values, parts().functions, class_of(out.first(values_per_row())), out);
  });
}

Index Model::class_of(std::span<const double> values) const {
  if (parts().task == Task::regress) fail("a regression has no classes.");
  return winner_of(values, parts().ties);
}

const std::string& Model::label_of(double decision_value) const {
  return parts().classes[class_of({&decision_value, 1})];
}

std::vector<std::string> Model::predict(const Dataset& data) const {
  const std::vector<double> values = decision_values(data);
  const std::size_t width = values_per_row();
  std::vector<std::string> labels;
  labels.reserve(data.rows());
  for (std::size_t i = 0; i < data.rows(); ++i) {
    labels.push_back(parts().task == Task::regress
                         ? fmt::format("{}", values[i])
                         : parts().classes[class_of({&values[i * width], width})]);
  }
  return labels;
}

}  // namespace hullsvm
