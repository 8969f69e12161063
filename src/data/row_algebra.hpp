#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hullsvm/matrix.hpp"
#include "support/vectors.hpp"

namespace hullsvm {

/// The row's dot product with a vector that has all of its columns.
inline double dot(RowView row, const double* w) {
  if (row.columns == nullptr) return vectors::dot(row.values.data(), w, row.size());
  double even = 0;
  double odd = 0;
  std::size_t cell = 0;
  for (; cell + 1 < row.size(); cell += 2) {
    even += row.values[cell] * w[row.columns[cell]];
    odd += row.values[cell + 1] * w[row.columns[cell + 1]];
  }
  if (cell < row.size()) even += row.values[cell] * w[row.columns[cell]];
  return even + odd;
}

/// w += factor * row
inline void add_scaled(double* w, double factor, RowView row) {
  if (row.columns == nullptr) return vectors::add_scaled(w, factor, row.values.data(), row.size());
  for (std::size_t cell = 0; cell < row.size(); ++cell) {
    w[row.columns[cell]] += factor * row.values[cell];
  }
}

/// out = row - centre, in every column of the centre.
inline void subtract(RowView row, std::span<const double> centre, double* out) {
  if (row.size() == centre.size()) {  // A sparse row with no cells may have no columns either.
    for (std::size_t j = 0; j < centre.size(); ++j) out[j] = row.values[j] - centre[j];
    return;
  }
  for (std::size_t j = 0; j < centre.size(); ++j) out[j] = -centre[j];
  add_scaled(out, 1, row);
}

inline double squared_norm(std::span<const double> values) {
  return vectors::dot(values.data(), values.data(), values.size());
}

/// How many rows make a task worth handing to another thread.
std::size_t rows_per_task(const Matrix& x);

/// out[i - begin] = row i . w, for the rows from begin to end.
void project_range(const Matrix& x, std::span<const double> w, std::size_t begin, std::size_t end,
                   double* out);
/// Every row's dot product with w, in parallel.
void project(const Matrix& x, std::span<const double> w, std::span<double> out);

/// Each column's largest absolute value.
std::vector<double> column_magnitudes(const Matrix& x);

/// The mean of rows spread through the matrix: a point amid the data.
std::vector<double> sample_centre(const Matrix& x);

struct NarrowedRows {
  Matrix rows;
  std::vector<Index> source_columns;
};
/// Sparse rows in only the columns that they use, if that is at most half of them.
std::optional<NarrowedRows> without_empty_columns(const Matrix& x);

/// The share of cells that are not zero, from a sample of rows.
double density(const Matrix& x);

}  // namespace hullsvm
