#include "hullsvm/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/fail.hpp"
#include "support/large_block.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

/// Calls visit(a's value, b's value) for each column that either row stores.
template <class Visit>
void merge_rows(RowView a, RowView b, Visit visit) {
  std::size_t i = 0;
  std::size_t j = 0;
  while (i < a.size() && j < b.size()) {
    const Index left = a.column(i);
    const Index right = b.column(j);
    visit(left <= right ? a.values[i++] : 0.0, right <= left ? b.values[j++] : 0.0);
  }
  while (i < a.size()) visit(a.values[i++], 0.0);
  while (j < b.size()) visit(0.0, b.values[j++]);
}

void check_size_and_values(const Matrix& matrix) {
  if (matrix.rows() > limits::rows || matrix.columns() > limits::columns) {
    fail("{} rows by {} columns is past the limit of {} by {}.", matrix.rows(), matrix.columns(),
         limits::rows, limits::columns);
  }
  const auto values = matrix.values();
  const auto bad =
      std::find_if_not(values.begin(), values.end(), [](double v) { return std::isfinite(v); });
  if (bad == values.end()) return;
  const auto cell = static_cast<std::size_t>(bad - values.begin());
  std::size_t row = 0;
  while (matrix.first_cell(row + 1) <= cell) ++row;
  fail("row {}, column {} is {}; features must be finite.", row + 1,
       matrix.row(row).column(cell - matrix.first_cell(row)) + 1, *bad);
}

}  // namespace

double RowView::at(std::size_t column) const {
  if (columns == nullptr) return column < size() ? values[column] : 0;
  const auto cell =
      static_cast<std::size_t>(std::lower_bound(columns, columns + size(), column) - columns);
  return cell < size() && columns[cell] == column ? values[cell] : 0;
}

double dot(RowView a, RowView b) {
  double sum = 0;
  merge_rows(a, b, [&](double x, double y) { sum += x * y; });
  return sum;
}

double squared_distance(RowView a, RowView b) {
  double sum = 0;
  merge_rows(a, b, [&](double x, double y) { sum += (x - y) * (x - y); });
  return sum;
}

Matrix Matrix::dense(std::size_t rows, std::size_t columns, std::vector<double> values) {
  if (values.size() != rows * columns) {
    fail("{} values do not fill {} rows of {} columns.", values.size(), rows, columns);
  }
  Matrix matrix;
  matrix.rows_ = rows;
  matrix.columns_ = columns;
  matrix.values_ = std::move(values);
  check_size_and_values(matrix);
  return matrix;
}

Matrix Matrix::sparse(std::size_t columns, std::vector<std::size_t> starts,
                      std::vector<Index> indices, std::vector<double> values) {
  if (starts.empty() || starts.front() != 0 || starts.back() != values.size() ||
      indices.size() != values.size() || !std::is_sorted(starts.begin(), starts.end())) {
    fail("the row starts, indices and values of a sparse matrix do not fit together.");
  }
  for (std::size_t row = 0; row + 1 < starts.size(); ++row) {
    const Index* first = indices.data() + starts[row];
    const Index* last = indices.data() + starts[row + 1];
    if (first != last &&
        (std::adjacent_find(first, last, std::greater_equal()) != last || last[-1] >= columns)) {
      fail("the indices of sparse row {} must ascend and stay below {}.", row + 1, columns);
    }
  }
  Matrix matrix;
  matrix.rows_ = starts.size() - 1;
  matrix.columns_ = columns;
  matrix.starts_ = std::move(starts);
  matrix.indices_ = std::move(indices);
  matrix.values_ = std::move(values);
  check_size_and_values(matrix);
  return matrix;
}

Matrix Matrix::from_rows(const std::vector<std::vector<double>>& rows) {
  const std::size_t columns = rows.empty() ? 0 : rows.front().size();
  std::vector<double> values;
  for (const auto& row : rows) {
    if (row.size() != columns) fail("rows of {} and of {} columns are mixed.", columns, row.size());
    values.insert(values.end(), row.begin(), row.end());
  }
  return dense(rows.size(), columns, std::move(values));
}

Matrix Matrix::select(std::span<const Index> rows) const {
  Matrix part;
  part.rows_ = rows.size();
  part.columns_ = columns_;
  std::size_t cells = 0;
  for (const Index index : rows) cells += row(index).size();
  reserve_large(part.values_, cells);
  if (is_sparse()) {
    part.indices_.reserve(cells);
    part.starts_.push_back(0);
  }
  for (const Index index : rows) {
    const RowView view = row(index);
    part.values_.insert(part.values_.end(), view.values.begin(), view.values.end());
    if (!is_sparse()) continue;
    part.indices_.insert(part.indices_.end(), view.columns, view.columns + view.size());
    part.starts_.push_back(part.values_.size());
  }
  return part;
}

void require_dense_fits(std::size_t rows, std::size_t columns) {
  if (static_cast<double>(rows) * static_cast<double>(columns) <= limits::dense_cells) return;
  fail("this needs {} rows with all {} columns stored, which is past the limit of {} cells.", rows,
       columns, limits::dense_cells);
}

Matrix Matrix::to_dense() const {
  if (!is_sparse()) return *this;
  require_dense_fits(rows_, columns_);
  Matrix full;
  full.rows_ = rows_;
  full.columns_ = columns_;
  full.values_.resize(rows_ * columns_);
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t cell = starts_[i]; cell < starts_[i + 1]; ++cell) {
      full.values_[i * columns_ + indices_[cell]] = values_[cell];
    }
  }
  return full;
}

Matrix Matrix::to_sparse() const {
  Matrix thin;
  thin.rows_ = rows_;
  thin.columns_ = columns_;
  const auto cells = values_.size() - std::size_t(std::count(values_.begin(), values_.end(), 0.0));
  // Every cell is written, and a zero is then overwritten, which spares a branch.
  thin.values_.resize(cells + 1);
  thin.indices_.resize(cells + 1);
  thin.starts_.resize(rows_ + 1);
  for (std::size_t i = 0, kept = 0; i < rows_; thin.starts_[++i] = kept) {
    const RowView view = row(i);
    for (std::size_t cell = 0; cell < view.size(); ++cell) {
      thin.values_[kept] = view.values[cell];
      thin.indices_[kept] = view.column(cell);
      kept += view.values[cell] != 0 ? 1 : 0;
    }
  }
  thin.values_.pop_back();
  thin.indices_.pop_back();
  return thin;
}

}  // namespace hullsvm
