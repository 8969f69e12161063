// Beyond three columns, a row is a vertex exactly when a plane separates it from the other rows.

#include <algorithm>

#include "data/repeated_rows.hpp"
#include "data/row_algebra.hpp"
#include "data/subset.hpp"
#include "geometry/class_hull.hpp"
#include "hullsvm/hull.hpp"
#include "hullsvm/train.hpp"
#include "support/numeric.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// The normal of a plane that has the row on its positive side and the others on its negative
/// side; empty if the row is in their hull.
std::optional<Solution<double>> separate(const Dataset& data, Index row,
                                         std::vector<Index> others) {
  std::erase(others, row);
  if (others.empty()) return Solution<double>();
  others.push_back(row);
  Dataset pair = subset(data, others);
  pair.row_weights.clear();
  pair.classes = {"0", "1"};
  pair.labels.assign(others.size(), 0);
  pair.labels.back() = 1;
  Fit fit = train(pair);
  if (fit.status == Status::stopped) fit = train(pair, {.exact = true});
  if (fit.status == Status::overlap) return std::nullopt;
  return std::move(fit.solution);
}

Index farthest_row(const Dataset& data, const std::vector<Index>& rows,
                   const Solution<double>& plane) {
  const RowView w{plane.w, plane.columns.empty() ? nullptr : plane.columns.data()};
  Index farthest = rows.front();
  double most = -infinity;
  for (const Index row : rows) {
    const double along = dot(data.features.row(row), w);
    if (along <= most) continue;
    most = along;
    farthest = row;
  }
  return farthest;
}

/// Clarkson's method: each row is tested against the outer rows found so far, not against all. A
/// row outside their hull points the way to another.
std::vector<Index> outer_rows(const Dataset& data, const std::vector<Index>& rows) {
  constexpr std::size_t batch = 32;
  std::vector<Index> outer{rows.front()};
  std::vector<char> is_outer(data.rows());
  is_outer[rows.front()] = 1;
  std::vector<Index> waiting(rows.rbegin(), rows.rend() - 1);
  while (!waiting.empty()) {
    const std::size_t count = std::min(batch, waiting.size());
    const std::vector<Index> tested(waiting.end() - static_cast<std::ptrdiff_t>(count),
                                    waiting.end());
    waiting.resize(waiting.size() - count);
    std::vector<std::optional<Index>> beyond(count);
    parallel_for(count, [&](std::size_t k) {
      if (is_outer[tested[k]] != 0) return;
      const auto plane = separate(data, tested[k], outer);
      if (!plane) return;
      const Index found = farthest_row(data, rows, *plane);
      beyond[k] = is_outer[found] != 0 ? tested[k] : found;  // Rounding can pick a known row.
    });
    for (std::size_t k = 0; k < count; ++k) {
      if (!beyond[k]) continue;
      if (std::exchange(is_outer[*beyond[k]], 1) == 0) outer.push_back(*beyond[k]);
      waiting.push_back(tested[k]);
    }
  }
  return outer;
}

std::vector<Index> extreme_rows(const Dataset& data, std::vector<Index> rows) {
  const std::vector<Index> first = first_copies(data.features.select(rows));
  std::vector<Index> distinct;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (first[k] == k || !equal_as_written(data, rows[k], rows[first[k]])) {
      distinct.push_back(rows[k]);
    }
  }
  const std::vector<Index> outer = outer_rows(data, distinct);
  std::vector<char> is_vertex(outer.size());
  parallel_for(outer.size(), [&](std::size_t k) {
    std::vector<Index> others = outer;
    std::erase_if(
        others, [&](Index row) { return row > outer[k] && equal_as_written(data, row, outer[k]); });
    is_vertex[k] = static_cast<char>(separate(data, outer[k], std::move(others)).has_value());
  });
  std::vector<Index> vertices;
  for (std::size_t k = 0; k < outer.size(); ++k) {
    if (is_vertex[k] != 0) vertices.push_back(outer[k]);
  }
  std::sort(vertices.begin(), vertices.end());
  return vertices;
}

}  // namespace

std::vector<Hull> class_hulls(const Dataset& data) {
  std::vector<Hull> hulls;
  for (std::vector<Index>& rows : rows_by_class(data)) {
    if (rows.empty()) {
      hulls.emplace_back();
    } else if (data.features.columns() <= 3) {
      hulls.push_back(hull_of_rows(data, std::move(rows)));
    } else {
      hulls.push_back({std::nullopt, extreme_rows(data, std::move(rows)), {}});
    }
  }
  return hulls;
}

}  // namespace hullsvm
