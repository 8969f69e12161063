#include "hullsvm/model.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "data/row_algebra.hpp"
#include "data/scaling.hpp"
#include "kernel/kernel_matrix.hpp"
#include "support/fail.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

bool all_finite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double v) { return std::isfinite(v); });
}

bool fits_together(const ModelParts& parts) {
  const Schema& schema = parts.schema;
  const auto within_table = [&](Index position) { return position < schema.table_width; };
  const bool schema_fits =
      (schema.feature_names.empty() || schema.feature_names.size() == schema.features) &&
      (schema.table_width == 0 ||
       (schema.feature_positions.size() == schema.features && within_table(schema.label_position) &&
        std::all_of(schema.feature_positions.begin(), schema.feature_positions.end(),
                    within_table)));
  if (!schema_fits || parts.classes.size() != 2 || !std::isfinite(parts.b)) return false;
  if (is_linear(parts.kernel)) {
    return all_finite(parts.w) &&
           parts.w.size() == (parts.w_columns.empty() ? schema.features : parts.w_columns.size()) &&
           std::is_sorted(parts.w_columns.begin(), parts.w_columns.end()) &&
           (!parts.exact_plane || parts.exact_plane->w.size() == parts.w.size());
  }
  const Matrix& rows = parts.support_rows;
  const bool rows_fit = std::holds_alternative<Precomputed>(parts.kernel)
                            ? rows.columns() == 1 && !rows.is_sparse()
                            : rows.columns() == schema.features;
  return rows_fit && all_finite(parts.coefficients) && parts.coefficients.size() == rows.rows() &&
         (!parts.scaling || (parts.scaling->low.size() == schema.features &&
                             parts.scaling->high.size() == schema.features));
}

}  // namespace

/// The parts, and the support rows packed for the kernel's tiles when first needed.
struct Model::Prepared {
  explicit Prepared(ModelParts given) : parts(std::move(given)) {}

  const KernelSum<double>& sum() const {
    std::call_once(packed, [&] {
      Terms<double> terms;
      for (Index i = 0; i < parts.coefficients.size(); ++i) {
        terms.push_back({i, parts.coefficients[i]});
      }
      matrix.emplace(parts.kernel, parts.support_rows);
      kernel_sum.emplace(*matrix, terms);
    });
    return *kernel_sum;
  }

  /// Where a column stands in w; past its end if it has no part in it.
  std::size_t position(Index column) const {
    const auto& columns = parts.w_columns;
    if (columns.empty()) return column;
    const auto found = std::lower_bound(columns.begin(), columns.end(), column);
    if (found == columns.end() || *found != column) return columns.size();
    return static_cast<std::size_t>(found - columns.begin());
  }

  /// `exact_cell(k)` is the exact value of the row's k-th cell.
  template <class ExactCell>
  double plane_value(RowView row, const ExactCell& exact_cell) const {
    double value = parts.b;
    double size = std::abs(value);
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      const std::size_t j = position(row.column(cell));
      const double term = j < parts.w.size() ? parts.w[j] * row.values[cell] : 0;
      value += term;
      size += std::abs(term);
    }
    constexpr double wanted_digits = 1e9;
    if (!parts.exact_plane || std::abs(value) > wanted_digits * epsilon * size) return value;
    Rational exact = parts.exact_plane->b;
    for (std::size_t cell = 0; cell < row.size(); ++cell) {
      const std::size_t j = position(row.column(cell));
      if (j < parts.w.size()) exact += parts.exact_plane->w[j] * exact_cell(cell);
    }
    return to_double(exact);
  }

  template <class ExactCell>
  std::vector<double> values(const Matrix& rows, const ExactCell& exact_cell) const {
    if (!rows.is_sparse() && rows.rows() > 0) require_columns(rows.columns());
    std::vector<double> result(rows.rows(), parts.b);
    if (!is_linear(parts.kernel)) {
      const Matrix scaled = parts.scaling ? apply_scaling(*parts.scaling, rows) : Matrix();
      sum().add_to(parts.scaling ? scaled : rows, all_indices(rows.rows()), result.data());
    } else if (!parts.exact_plane && parts.w_columns.empty() && rows.columns() <= parts.w.size()) {
      project(rows, parts.w, result);
      for (double& value : result) value += parts.b;
    } else {
      parallel_chunks(rows.rows(), rows_per_task(rows), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          result[i] =
              plane_value(rows.row(i), [&](std::size_t cell) { return exact_cell(i, cell); });
        }
      });
    }
    const auto bad =
        std::find_if(result.begin(), result.end(), [](double v) { return std::isnan(v); });
    if (bad != result.end()) {
      fail("the values in row {} are too large for the model's kernel.", bad - result.begin() + 1);
    }
    return result;
  }

  void require_columns(std::size_t columns) const {
    if (columns == parts.schema.features) return;
    fail("the model needs {} features, but the rows have {}.", parts.schema.features, columns);
  }

  ModelParts parts;
  mutable std::once_flag packed;
  mutable std::optional<KernelMatrix> matrix;
  mutable std::optional<KernelSum<double>> kernel_sum;
};

Model::Model(ModelParts parts) {
  if (!fits_together(parts)) fail("the parts of the model do not fit together.");
  prepared_ = std::make_shared<const Prepared>(std::move(parts));
}

const ModelParts& Model::parts() const { return prepared_->parts; }

double Model::decision_value(RowView row) const {
  if (row.columns == nullptr && row.size() > 0) prepared_->require_columns(row.size());
  if (is_linear(parts().kernel)) {
    return prepared_->plane_value(row,
                                  [&](std::size_t cell) { return Rational(row.values[cell]); });
  }
  if (!parts().scaling) return parts().b + prepared_->sum().at(row);
  std::vector<Index> columns(row.size());
  for (std::size_t cell = 0; cell < row.size(); ++cell) columns[cell] = row.column(cell);
  const std::size_t width = columns.empty() ? 0 : columns.back() + 1;
  const Matrix one = Matrix::sparse(width, {0, row.size()}, std::move(columns),
                                    {row.values.begin(), row.values.end()});
  return parts().b + prepared_->sum().at(apply_scaling(*parts().scaling, one).row(0));
}

std::vector<double> Model::decision_values(const Matrix& rows) const {
  return prepared_->values(rows, [&](std::size_t row, std::size_t cell) {
    return Rational(rows.row(row).values[cell]);
  });
}

std::vector<double> Model::decision_values(const Dataset& data) const {
  return prepared_->values(
      data.features, [&](std::size_t row, std::size_t cell) { return data.exact_cell(row, cell); });
}

const std::string& Model::label_of(double decision_value) const {
  return parts().classes[decision_value > 0 ? 1 : 0];
}

std::vector<std::string> Model::predict(const Dataset& data) const {
  std::vector<std::string> labels;
  labels.reserve(data.rows());
  for (const double value : decision_values(data)) labels.push_back(label_of(value));
  return labels;
}

}  // namespace hullsvm
