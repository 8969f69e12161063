#include "model/functions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/scaling.hpp"
#include "support/fail.hpp"
#include "support/parallel.hpp"

namespace hullsvm {

Functions::Functions(const ModelParts& parts) : parts_(parts) {
  if (is_linear(parts.kernel)) {
    planes_.emplace(parts);
    return;
  }
  if (parts.support_rows->rows() == 0) return;
  std::vector<Terms<double>> terms;
  for (const DecisionFunction& f : parts.functions) {
    Terms<double>& own = terms.emplace_back(f.rows.size());
    for (std::size_t k = 0; k < own.size(); ++k) own[k] = {f.rows[k], f.coefficients[k]};
  }
  matrix_.emplace(parts.kernel, *parts.support_rows);
  if (terms.size() == 1) sum_.emplace(*matrix_, terms[0]);
  if (terms.size() > 1) sums_.emplace(*matrix_, terms);
}

std::vector<double> Functions::reduced(const Matrix& rows, std::size_t width,
                                       const Reduce& reduce) const {
  const auto cell = [&](std::size_t row, std::size_t k) {
    return Rational(rows.row(row).values[k]);
  };
  return reduced(rows, cell, width, reduce);
}

std::vector<double> Functions::reduced(const Dataset& data, std::size_t width,
                                       const Reduce& reduce) const {
  const auto cell = [&](std::size_t row, std::size_t k) { return data.exact_cell(row, k); };
  return reduced(data.features, cell, width, reduce);
}

std::vector<double> Functions::reduced(const Matrix& given, const Planes::ExactCell& exact_cell,
                                       std::size_t width, const Reduce& reduce) const {
  if (!given.is_sparse() && given.rows() > 0) require_columns(given.columns());
  const Matrix scaled = parts_.scaling ? apply_scaling(*parts_.scaling, given) : Matrix();
  const Matrix& rows = parts_.scaling ? scaled : given;
  const std::size_t count = parts_.functions.size();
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

void Functions::evaluate(const Matrix& rows, std::size_t first, std::size_t size,
                         const Planes::ExactCell& exact_cell, double* out) const {
  if (planes_) return planes_->evaluate(rows, first, first + size, exact_cell, out);
  constexpr std::size_t few_rows = 4;  // They would leave most lanes of a tile idle.
  if (sum_ && size <= few_rows) {
    for (std::size_t i = 0; i < size; ++i) out[i] = at_scaled(rows.row(first + i));
    return;
  }
  double* next = out;
  for (std::size_t i = 0; i < size; ++i) {
    for (const DecisionFunction& function : parts_.functions) *next++ = function.b;
  }
  std::vector<Index> chosen(size);
  std::iota(chosen.begin(), chosen.end(), static_cast<Index>(first));
  if (sum_) sum_->add_to(rows, chosen, out);
  if (sums_) sums_->add_to(rows, chosen, out);
}

double Functions::at(RowView row) const {
  if (row.columns == nullptr && row.size() > 0) require_columns(row.size());
  if (!parts_.scaling) return at_scaled(row);
  std::vector<Index> columns(row.size());
  for (std::size_t cell = 0; cell < row.size(); ++cell) columns[cell] = row.column(cell);
  const std::size_t width = columns.empty() ? 0 : columns.back() + 1;
  const Matrix one = Matrix::sparse(width, {0, row.size()}, std::move(columns),
                                    {row.values.begin(), row.values.end()});
  return at_scaled(apply_scaling(*parts_.scaling, one).row(0));
}

double Functions::at_scaled(RowView row) const {
  double value = parts_.functions[0].b;
  const auto cell = [&](std::size_t /*row*/, std::size_t k) { return Rational(row.values[k]); };
  if (planes_) planes_->evaluate(row, 0, cell, &value);
  return sum_ ? value + sum_->at(row) : value;
}

void Functions::require_columns(std::size_t columns) const {
  if (columns == parts_.schema.features) return;
  fail("the model needs {} features, but the rows have {}.", parts_.schema.features, columns);
}

}  // namespace hullsvm
