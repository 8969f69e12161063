#include "hullsvm/violators.hpp"

#include <algorithm>
#include <cmath>

#include "data/row_algebra.hpp"
#include "support/fail.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

std::vector<Index> worst_violators(const Dataset& data, const Plane<Rational>& plane,
                                   std::size_t count, double allowance) {
  const Matrix& x = data.features;
  if (plane.w.size() != x.columns() || data.labels.size() != x.rows()) {
    fail("the plane needs an entry for each column, and each row a label.");
  }
  const double b = to_double(plane.b);
  const std::vector<double> magnitudes = column_magnitudes(x);
  std::vector<double> w(x.columns());
  double size = 1 + std::abs(b);
  for (std::size_t j = 0; j < w.size(); ++j) {
    w[j] = to_double(plane.w[j]);
    size += std::abs(w[j]) * magnitudes[j];
  }
  const double error = real(w.size() + 8) * epsilon * size;
  std::vector<double> values(x.rows());
  project(x, w, values);

  const auto exact_value = [&](Index i) {
    Rational value = plane.b;
    for (std::size_t cell = 0; cell < x.row(i).size(); ++cell) {
      value += plane.w[x.row(i).column(cell)] * data.exact_cell(i, cell);
    }
    return value;
  };
  std::vector<std::pair<double, Index>> found;
  for (Index i = 0; i < x.rows(); ++i) {
    const int y = data.labels[i] == 1 ? 1 : -1;
    const double room = y * (values[i] + b) - 1 + allowance;
    if (room > error) continue;
    if (room < -error) {
      found.emplace_back(room, i);
    } else if (const Rational exact = y * exact_value(i) - 1 + Rational(allowance); exact < 0) {
      found.emplace_back(to_double(exact), i);
    }
  }
  std::vector<Index> rows(std::min(count, found.size()));
  std::partial_sort(found.begin(), found.begin() + std::ssize(rows), found.end());
  for (std::size_t k = 0; k < rows.size(); ++k) rows[k] = found[k].second;
  return rows;
}

}  // namespace hullsvm
