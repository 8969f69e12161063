#include "data/scaling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "data/row_algebra.hpp"
#include "support/large_block.hpp"
#include "support/numeric.hpp"

namespace hullsvm {
namespace {

/// Calls visit(row, column, value) for each stored cell.
template <class Visit>
void for_each_cell(const Matrix& x, Visit visit) {
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const RowView row = x.row(i);
    // Apart, the loop over a dense row becomes vector instructions.
    if (row.columns == nullptr) {
      for (std::size_t j = 0; j < row.size(); ++j) visit(i, j, row.values[j]);
    } else {
      for (std::size_t k = 0; k < row.size(); ++k) visit(i, row.columns[k], row.values[k]);
    }
  }
}

Scaling column_ranges(const Matrix& x) {
  Scaling range{std::vector(x.columns(), infinity), std::vector(x.columns(), -infinity)};
  std::vector<std::size_t> stored(x.columns());
  const auto include = [&](std::size_t column, double value) {
    range.low[column] = std::min(range.low[column], value);
    range.high[column] = std::max(range.high[column], value);
  };
  for_each_cell(x, [&](std::size_t /*row*/, std::size_t column, double value) {
    include(column, value);
    ++stored[column];
  });
  for (std::size_t column = 0; column < x.columns(); ++column) {
    if (stored[column] < x.rows()) include(column, 0);
  }
  return range;
}

}  // namespace

ColumnScale<double> column_scale(const Scaling& scaling, std::size_t column) {
  if (column >= scaling.low.size()) return {0, 1};
  return column_scale(scaling.low[column], scaling.high[column], scaling.centred);
}

ColumnMoments column_moments(const Matrix& x, std::span<const double> weights) {
  const auto weight = [&](std::size_t row) { return weights.empty() ? 1.0 : weights[row]; };
  double total = 0;
  for (std::size_t i = 0; i < x.rows(); ++i) total += weight(i);

  ColumnMoments moments{std::vector<double>(x.columns()), std::vector<double>(x.columns())};
  auto& mean = moments.mean;
  auto& variance = moments.variance;
  std::vector<double> stored(x.columns());
  for_each_cell(x, [&](std::size_t row, std::size_t column, double value) {
    mean[column] += weight(row) * value;
    stored[column] += weight(row);
  });
  for (double& value : mean) value /= total;
  std::vector<double> drift(x.columns());  // What rounding left in the mean.
  for_each_cell(x, [&](std::size_t row, std::size_t column, double value) {
    const double deviation = value - mean[column];
    drift[column] += weight(row) * deviation;
    variance[column] += weight(row) * deviation * deviation;
  });
  for (std::size_t j = 0; j < x.columns(); ++j) {
    const double zeros = total - stored[j];
    const double error = (drift[j] - zeros * mean[j]) / total;
    variance[j] = std::max(0.0, (variance[j] + zeros * mean[j] * mean[j]) / total - error * error);
    mean[j] += error;
  }
  return moments;
}

double cell_variance(const Matrix& x, std::span<const double> weights) {
  const auto narrow = without_empty_columns(x);
  const auto [means, variances] = column_moments(narrow ? narrow->rows : x, weights);
  const double mean = std::accumulate(means.begin(), means.end(), 0.0) / real(x.columns());
  double total = real(x.columns() - means.size()) * mean * mean;
  for (std::size_t j = 0; j < means.size(); ++j) {
    total += variances[j] + (means[j] - mean) * (means[j] - mean);
  }
  return total / real(x.columns());
}

Scaling fit_scaling(const Matrix& x, std::span<const double> weights, Scale scale, bool centred) {
  Scaling scaling = column_ranges(x);
  scaling.centred = centred;
  if (scale == Scale::minmax) return scaling;
  const auto [mean, variance] = column_moments(x, weights);
  for (std::size_t j = 0; j < x.columns(); ++j) {
    const double deviation = std::sqrt(variance[j]);
    // A constant column, or one whose squares leave the range of doubles, keeps its range.
    if (scaling.low[j] == scaling.high[j] || !std::isnormal(deviation)) continue;
    scaling.low[j] = mean[j] - deviation;
    scaling.high[j] = mean[j] + deviation;
  }
  return scaling;
}

Matrix apply_scaling(const Scaling& scaling, const Matrix& x) {
  const std::size_t columns = std::max(x.columns(), scaling.low.size());
  std::vector<ColumnScale<double>> scales(scaling.low.size());
  for (std::size_t j = 0; j < scales.size(); ++j) scales[j] = column_scale(scaling, j);
  const auto scaled = [&](std::size_t column, double value) {
    return column < scales.size() ? (value - scales[column].shift) / scales[column].spread : value;
  };

  std::vector<double> values;
  if (x.is_sparse() && !scaling.centred) {
    values.reserve(x.values().size());
    for_each_cell(x, [&](std::size_t /*row*/, std::size_t column, double value) {
      values.push_back(scaled(column, value));
    });
    return x.with_cells(columns, {x.indices().begin(), x.indices().end()}, std::move(values));
  }
  require_dense_fits(x.rows(), columns);
  reserve_large(values, x.rows() * columns);
  values.resize(x.rows() * columns);
  const bool has_gaps = x.values().size() < values.size();
  for (std::size_t cell = 0; has_gaps && cell < values.size(); ++cell) {
    values[cell] = cell < columns ? scaled(cell, 0) : values[cell - columns];
  }
  for_each_cell(x, [&](std::size_t row, std::size_t column, double value) {
    values[row * columns + column] = scaled(column, value);
  });
  return Matrix::dense(x.rows(), columns, std::move(values));
}

}  // namespace hullsvm
