#include "data/row_algebra.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/numeric.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

std::size_t sample_stride(const Matrix& x) {
  constexpr std::size_t sample_rows = 32;
  return (x.rows() / sample_rows) | 1;
}

}  // namespace

std::size_t rows_per_task(const Matrix& x) {
  constexpr std::size_t cells_per_task = 1 << 16;
  return 1 + cells_per_task / (2 + x.values().size() / std::max<std::size_t>(x.rows(), 1));
}

void project_range(const Matrix& x, std::span<const double> w, std::size_t begin, std::size_t end,
                   double* out) {
  if (!x.is_sparse()) {
    return vectors::project(x.values().data() + x.first_cell(begin), end - begin, w, out);
  }
  for (std::size_t i = begin; i < end; ++i) out[i - begin] = dot(x.row(i), w.data());
}

void project(const Matrix& x, std::span<const double> w, std::span<double> out) {
  parallel_chunks(x.rows(), rows_per_task(x), [&](std::size_t begin, std::size_t end) {
    project_range(x, w, begin, end, &out[begin]);
  });
}

std::vector<double> column_magnitudes(const Matrix& x) {
  std::vector<double> largest(x.columns());
  if (x.is_sparse()) {
    for (std::size_t cell = 0; cell < x.values().size(); ++cell) {
      double& known = largest[x.indices()[cell]];
      known = std::max(known, std::abs(x.values()[cell]));
    }
    return largest;
  }
  const std::size_t chunk = std::max(rows_per_task(x), x.rows() / 16);
  std::vector<double> parts(chunk_count(x.rows(), chunk) * x.columns());
  parallel_chunks(x.rows(), chunk, [&](std::size_t begin, std::size_t end) {
    vectors::raise_to_magnitudes(
        x.values().data() + x.first_cell(begin), end - begin,
        std::span(parts).subspan(begin / chunk * x.columns(), x.columns()));
  });
  vectors::raise_to_magnitudes(parts.data(), chunk_count(x.rows(), chunk), largest);
  return largest;
}

std::vector<double> sample_centre(const Matrix& x) {
  const std::size_t stride = sample_stride(x);
  std::vector<double> centre(x.columns());
  for (std::size_t i = 0; i < x.rows(); i += stride) add_scaled(centre.data(), 1, x.row(i));
  const double count = real(chunk_count(x.rows(), stride));
  for (double& value : centre) value /= count;
  return centre;
}

std::optional<NarrowedRows> without_empty_columns(const Matrix& x) {
  if (!x.is_sparse()) return std::nullopt;
  std::vector<Index> indices(x.indices().begin(), x.indices().end());
  std::vector<Index> used;
  // A table over all columns is quicker than sorting, unless the cells are far fewer.
  std::vector<Index> positions(x.columns() <= 16 * indices.size() ? x.columns() : 0);
  if (positions.empty()) {
    used = indices;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
  } else {
    for (const Index column : indices) positions[column] = 1;
    for (Index column = 0; column < x.columns(); ++column) {
      if (std::exchange(positions[column], Index(used.size())) != 0) used.push_back(column);
    }
  }
  if (used.empty()) used.push_back(0);
  if (2 * used.size() > x.columns()) return std::nullopt;
  for (Index& index : indices) {
    index = positions.empty() ? position_in(used, index) : positions[index];
  }
  return NarrowedRows{
      x.with_cells(used.size(), std::move(indices), {x.values().begin(), x.values().end()}), used};
}

double density(const Matrix& x) {
  double filled = 0;
  double cells = 0;
  for (std::size_t i = 0; i < x.rows(); i += sample_stride(x)) {
    const auto values = x.row(i).values;
    filled += real(values.size() - std::size_t(std::count(values.begin(), values.end(), 0.0)));
    cells += real(x.columns());
  }
  return cells > 0 ? filled / cells : 1;
}

}  // namespace hullsvm
