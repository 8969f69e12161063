#include "hullsvm/model.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "data/class_pairs.hpp"
#include "data/scaling.hpp"
#include "kernel/kernel_matrix.hpp"
#include "model/planes.hpp"
#include "model/votes.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/parallel.hpp"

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

Planes::ExactCell cells_of(const Matrix& rows) {
  return [&](std::size_t row, std::size_t cell) { return Rational(rows.row(row).values[cell]); };
}

Planes::ExactCell cells_of(const Dataset& data) {
  return [&](std::size_t row, std::size_t cell) { return data.exact_cell(row, cell); };
}

}  // namespace

/// The parts, laid out for evaluation when they are first needed.
struct Model::Prepared {
  explicit Prepared(ModelParts given) : parts(std::move(given)) {}

  void prepare() const {
    std::call_once(is_prepared, [&] {
      if (is_linear(parts.kernel)) {
        planes.emplace(parts);
        return;
      }
      if (parts.support_rows->rows() == 0) return;
      std::vector<Terms<double>> terms;
      for (const DecisionFunction& f : parts.functions) {
        Terms<double>& own = terms.emplace_back(f.rows.size());
        for (std::size_t k = 0; k < own.size(); ++k) own[k] = {f.rows[k], f.coefficients[k]};
      }
      matrix.emplace(parts.kernel, *parts.support_rows);
      if (terms.size() == 1) sum.emplace(*matrix, terms[0]);
      if (terms.size() > 1) sums.emplace(*matrix, terms);
    });
  }

  /// Calls reduce(a row's value for each function, room for `width` results) for every row.
  template <class Reduce>
  std::vector<double> reduced(const Matrix& given, const Planes::ExactCell& exact_cell,
                              std::size_t width, const Reduce& reduce) const {
    if (!given.is_sparse() && given.rows() > 0) require_columns(given.columns());
    prepare();
    const Matrix scaled = parts.scaling ? apply_scaling(*parts.scaling, given) : Matrix();
    const Matrix& rows = parts.scaling ? scaled : given;
    const std::size_t count = parts.functions.size();
    const std::size_t slab = 128 * (1 + 8000 / count);
    std::vector<double> results(rows.rows() * width);
    std::vector<double> values(std::min(slab, rows.rows()) * count);
    for (std::size_t first = 0; first < rows.rows(); first += slab) {
      const std::size_t size = std::min(slab, rows.rows() - first);
      evaluate(rows, first, size, exact_cell, values.data());
      parallel_chunks(size, 1 + 20'000 / count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          const std::span<const double> own(&values[i * count], count);
          if (std::any_of(own.begin(), own.end(), [](double v) { return std::isnan(v); })) {
            fail("the values in row {} are too large for the model's kernel.", first + i + 1);
          }
          reduce(own, std::span(&results[(first + i) * width], width));
        }
      });
    }
    return results;
  }

  void evaluate(const Matrix& rows, std::size_t first, std::size_t size,
                const Planes::ExactCell& exact_cell, double* out) const {
    if (planes) return planes->evaluate(rows, first, first + size, exact_cell, out);
    double* next = out;
    for (std::size_t i = 0; i < size; ++i) {
      for (const DecisionFunction& function : parts.functions) *next++ = function.b;
    }
    std::vector<Index> chosen(size);
    std::iota(chosen.begin(), chosen.end(), static_cast<Index>(first));
    if (sum) sum->add_to(rows, chosen, out);
    if (sums) sums->add_to(rows, chosen, out);
  }

  /// The only function's value at a scaled row.
  double value_at(RowView row) const {
    prepare();
    double value = parts.functions[0].b;
    const auto cell_of = [&](std::size_t /*row*/, std::size_t k) {
      return Rational(row.values[k]);
    };
    if (planes) planes->evaluate(row, 0, cell_of, &value);
    return sum ? value + sum->at(row) : value;
  }

  void score(std::span<const double> values, std::span<double> scores) const {
    if (values.size() > 1) return score_classes(values, parts.ties, scores);
    scores[0] = values[0];
  }

  void require_columns(std::size_t columns) const {
    if (columns == parts.schema.features) return;
    fail("the model needs {} features, but the rows have {}.", parts.schema.features, columns);
  }

  ModelParts parts;
  mutable std::once_flag is_prepared;
  mutable std::optional<Planes> planes;
  mutable std::optional<KernelMatrix> matrix;
  mutable std::optional<KernelSum<double>> sum;
  mutable std::optional<KernelSums> sums;
};

Model::Model(ModelParts parts) {
  if (!fits_together(parts)) fail("the parts of the model do not fit together.");
  prepared_ = std::make_shared<const Prepared>(std::move(parts));
}

const ModelParts& Model::parts() const { return prepared_->parts; }

double Model::decision_value(RowView row) const {
  const Prepared& own = *prepared_;
  if (values_per_row() > 1) fail("with more than two classes, use decision_values().");
  if (row.columns == nullptr && row.size() > 0) own.require_columns(row.size());
  if (own.parts.scaling) {
    std::vector<Index> columns(row.size());
    for (std::size_t cell = 0; cell < row.size(); ++cell) columns[cell] = row.column(cell);
    const std::size_t width = columns.empty() ? 0 : columns.back() + 1;
    const Matrix one = Matrix::sparse(width, {0, row.size()}, std::move(columns),
                                      {row.values.begin(), row.values.end()});
    return own.value_at(apply_scaling(*own.parts.scaling, one).row(0));
  }
  return own.value_at(row);
}

std::size_t Model::values_per_row() const {
  return parts().classes.size() > 2 ? parts().classes.size() : 1;
}

std::vector<double> Model::decision_values(const Matrix& rows) const {
  return prepared_->reduced(rows, cells_of(rows), values_per_row(),
                            [&](auto values, auto out) { prepared_->score(values, out); });
}

std::vector<double> Model::decision_values(const Dataset& data) const {
  return prepared_->reduced(data.features, cells_of(data), values_per_row(),
                            [&](auto values, auto out) { prepared_->score(values, out); });
}

std::vector<double> Model::pair_values(const Matrix& rows) const {
  return prepared_->reduced(
      rows, cells_of(rows), parts().functions.size(),
      [](auto values, auto out) { std::copy(values.begin(), values.end(), out.begin()); });
}

std::vector<double> Model::probabilities(const Dataset& data) const {
  if (!parts().functions[0].calibration || parts().task != Task::classify) {
    fail("this model has no probabilities. Train it with --probabilities.");
  }
  return prepared_->reduced(
      data.features, cells_of(data), parts().classes.size(), [&](auto values, auto out) {
        prepared_->score(values, out);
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
