#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hullsvm {

/// The position of a row or a column, from 0.
using Index = std::uint32_t;

/// One row of a Matrix: every cell of a dense row, or the stored cells of a sparse one.
struct RowView {
  std::span<const double> values;
  const Index* columns = nullptr;  ///< Ascending; null when dense.

  std::size_t size() const { return values.size(); }
  Index column(std::size_t cell) const {
    return columns != nullptr ? columns[cell] : static_cast<Index>(cell);
  }
  /// The value in a column; 0 where nothing is stored.
  double at(std::size_t column) const;
};

double dot(RowView a, RowView b);
double squared_distance(RowView a, RowView b);

/// Rows of finite features, dense or in compressed sparse row form.
class Matrix {
 public:
  Matrix() = default;

  /// `values` holds one row after another. Throws Error on a wrong size or a value not finite.
  static Matrix dense(std::size_t rows, std::size_t columns, std::vector<double> values);
  /// Row i owns the cells starts[i] to starts[i + 1], in ascending columns.
  static Matrix sparse(std::size_t columns, std::vector<std::size_t> starts,
                       std::vector<Index> indices, std::vector<double> values);
  static Matrix from_rows(const std::vector<std::vector<double>>& rows);

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  bool is_sparse() const { return !starts_.empty(); }
  std::span<const double> values() const { return values_; }
  std::span<const Index> indices() const { return indices_; }

  /// Where a row begins in values().
  std::size_t first_cell(std::size_t row) const {
    return is_sparse() ? starts_[row] : row * columns_;
  }
  RowView row(std::size_t row) const {
    const std::size_t first = first_cell(row);
    return {{values_.data() + first, first_cell(row + 1) - first},
            is_sparse() ? indices_.data() + first : nullptr};
  }

  Matrix select(std::span<const Index> rows) const;
  /// A sparse matrix with other cells in the places of this one's.
  Matrix with_cells(std::size_t columns, std::vector<Index> indices,
                    std::vector<double> values) const {
    return sparse(columns, starts_, std::move(indices), std::move(values));
  }
  Matrix to_dense() const;
  /// The same rows without their zeros.
  Matrix to_sparse() const;

  bool operator==(const Matrix&) const = default;

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<std::size_t> starts_;
  std::vector<Index> indices_;
  std::vector<double> values_;
};

/// Throws Error if sparse rows may not be expanded to this size.
void require_dense_fits(std::size_t rows, std::size_t columns);

}  // namespace hullsvm
