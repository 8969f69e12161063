#include "kernel/panel.hpp"

#include <algorithm>
#include <array>

#include "support/large_block.hpp"

namespace hullsvm::tiles {

namespace {

/// The row's cells in the first columns, with its zeros.
const double* spread(RowView row, std::span<double> cells) {
  std::fill(cells.begin(), cells.end(), 0.0);
  for (std::size_t k = 0; k < row.size() && row.column(k) < cells.size(); ++k) {
    cells[row.column(k)] = row.values[k];
  }
  return cells.data();
}

}  // namespace

template <class Real>
void Panel<Real>::reserve(std::size_t lines) {
  if (lines <= capacity_) return;
  capacity_ = std::max(lines, 2 * capacity_);
  lines_ = large_block<Real>(capacity_ * width);
}

template <class Real>
void Panel<Real>::load(const Recipe& recipe, const Matrix& targets, std::span<const Index> rows) {
  bias_.fill(0);
  if (recipe.layout == Layout::sparse) {
    load_sparse(recipe, targets, rows);
  } else {
    load_dense(recipe, targets, rows);
  }
  if (recipe.function != Function::exp2) return bias_.fill(0);

  // Columns that the sources lack still count in a distance.
  for (std::size_t i = 0; targets.columns() > recipe.columns && i < rows.size(); ++i) {
    const RowView row = targets.row(rows[i]);
    for (std::size_t cell = row.size(); cell-- > 0 && row.column(cell) >= recipe.columns;) {
      const double value = recipe.scale * row.values[cell];
      bias_[i] += static_cast<Real>(value * value);
    }
  }
  const Real factor = recipe.layout == Layout::differences ? Real{-1} : Real{-0.5};
  for (Real& bias : bias_) bias *= factor;
}

template <class Real>
void Panel<Real>::load_dense(const Recipe& recipe, const Matrix& targets,
                             std::span<const Index> rows) {
  const std::size_t columns = recipe.columns;
  const double* centre = recipe.centre.data();
  const double scale = recipe.scale;
  reserve(columns);
  Real* lines = lines_.get();
  // Several rows at once fill a run of each line, which spares the cache.
  constexpr std::size_t run = 8;
  const bool is_full = !targets.is_sparse() && targets.columns() >= columns;
  spread_.resize(is_full ? 0 : run * columns);
  // No tile reads more than half a block at a time.
  const std::size_t used = rows.size() <= width / 2 ? width / 2 : width;
  for (std::size_t first = 0; first < used; first += run) {
    std::array<const double*, run> cells_of{};
    for (std::size_t i = 0; i < run; ++i) {  // The last row also fills the rest of the block.
      const RowView row = targets.row(rows[std::min(first + i, rows.size() - 1)]);
      cells_of[i] = is_full ? row.values.data()
                            : spread(row, std::span(spread_).subspan(i * columns, columns));
    }
    for (std::size_t j = 0; j < columns; ++j) {
      std::array<Real, run> cells;  // NOLINT(*-member-init)
      for (std::size_t i = 0; i < run; ++i) {
        cells[i] = static_cast<Real>(scale * (cells_of[i][j] - centre[j]));
      }
      std::copy(cells.begin(), cells.end(), lines + j * width + first);
    }
  }
  if (recipe.layout != Layout::products || recipe.function != Function::exp2) return;
  std::array<double, width> squares{};
  for (std::size_t j = 0; j < columns; ++j) {
    const Real* line = lines + j * width;
    for (std::size_t i = 0; i < used; ++i) squares[i] += double{line[i]} * line[i];
  }
  std::copy(squares.begin(), squares.end(), bias_.begin());
}

template <class Real>
void Panel<Real>::load_sparse(const Recipe& recipe, const Matrix& targets,
                              std::span<const Index> rows) {
  for (const Index column : used_columns_) line_starts_[column] = 0;
  used_columns_.clear();
  line_starts_.resize(std::max(line_starts_.size(), recipe.columns));
  std::size_t cells = 0;
  for (const Index row : rows) cells += targets.row(row).size();
  reserve(1 + std::min(cells, recipe.columns));

  Real* lines = lines_.get();
  std::fill_n(lines, width, Real{0});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const RowView row = targets.row(rows[i]);
    double squares = 0;
    for (std::size_t cell = 0; cell < row.size() && row.column(cell) < recipe.columns; ++cell) {
      const double value = recipe.scale * row.values[cell];
      if (value == 0) continue;
      Index& start = line_starts_[row.column(cell)];
      if (start == 0) {
        used_columns_.push_back(row.column(cell));
        start = static_cast<Index>(used_columns_.size() * width);
        std::fill_n(lines + start, width, Real{0});
      }
      lines[start + i] = static_cast<Real>(value);
      squares += value * value;
    }
    bias_[i] = static_cast<Real>(squares);
  }
}

template class Panel<float>;
template class Panel<double>;

}  // namespace hullsvm::tiles
