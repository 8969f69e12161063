#include "geometry/class_hull.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/numeric.hpp"

namespace hullsvm {
namespace {

using Point = std::array<double, 3>;

double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Point point_of(const Dataset& data, Index row) {
  const RowView view = data.features.row(row);
  return {view.at(0), view.at(1), view.at(2)};
}

std::vector<ExactPoint> exact_points(const Dataset& data, const std::vector<Index>& rows) {
  std::vector<ExactPoint> points;
  points.reserve(rows.size());
  for (const Index row : rows) points.push_back(exact_point(data, row));
  return points;
}

/// The rows that are extreme in some dozens of directions.
std::vector<Index> outer_rows(const Dataset& data, const std::vector<Index>& rows,
                              const Point& span) {
  const int depth = data.features.columns() == 3 ? 1 : 0;
  const int reach = 2 - depth;
  std::vector<Point> directions;
  for (int x = -reach; x <= reach; ++x) {
    for (int y = -reach; y <= reach; ++y) {
      for (int z = -depth; z <= depth; ++z) {
        directions.push_back({x / span[0], y / span[1], z / span[2]});
      }
    }
  }
  std::vector<double> farthest(directions.size(), -infinity);
  std::vector<Index> outer(directions.size(), rows.front());
  for (const Index row : rows) {
    const Point point = point_of(data, row);
    for (std::size_t k = 0; k < directions.size(); ++k) {
      if (!(dot(point, directions[k]) > farthest[k])) continue;
      farthest[k] = dot(point, directions[k]);
      outer[k] = row;
    }
  }
  return outer;
}

/// Leaves out rows that doubles prove to lie strictly inside the hull of a few others.
void drop_inner_rows(const Dataset& data, std::vector<Index>& rows) {
  Point low = point_of(data, rows.front());
  Point high = low;
  for (const Index row : rows) {
    const Point point = point_of(data, row);
    for (std::size_t j = 0; j < 3; ++j) {
      low[j] = std::min(low[j], point[j]);
      high[j] = std::max(high[j], point[j]);
    }
  }
  Point span{};
  for (std::size_t j = 0; j < 3; ++j) span[j] = high[j] > low[j] ? high[j] - low[j] : 1;
  const std::vector<ExactPoint> outer = exact_points(data, outer_rows(data, rows, span));
  const Hull inner = convex_hull(outer);
  if (inner.dimension != static_cast<int>(data.features.columns())) return;

  std::vector<std::pair<Point, double>> sides;
  for (const auto& facet : inner.facets) {
    const HalfSpace side = half_space(outer, facet);
    Point normal{};
    double error = std::abs(to_double(side.offset));
    for (std::size_t j = 0; j < side.normal.size(); ++j) {
      normal[j] = to_double(side.normal[j]);
      if (side.normal[j] != 0 && !std::isnormal(normal[j])) return;
      error += std::abs(normal[j]) * std::max(-low[j], high[j]);
    }
    sides.emplace_back(normal, to_double(side.offset) - 16 * epsilon * error - 1e-200);
  }
  std::erase_if(rows, [&](Index row) {
    const Point point = point_of(data, row);
    return std::all_of(sides.begin(), sides.end(),
                       [&](const auto& side) { return dot(point, side.first) < side.second; });
  });
}

}  // namespace

ExactPoint exact_point(const Dataset& data, Index row) {
  ExactPoint point(data.features.columns());
  const RowView view = data.features.row(row);
  for (std::size_t cell = 0; cell < view.size(); ++cell) {
    point[view.column(cell)] = data.exact_cell(row, cell);
  }
  return point;
}

Hull hull_of_rows(const Dataset& data, std::vector<Index> rows) {
  constexpr std::size_t worth_filtering = 100;
  if (rows.size() > worth_filtering && data.features.columns() > 1) drop_inner_rows(data, rows);
  Hull hull = convex_hull(exact_points(data, rows));
  for (Index& vertex : hull.vertices) vertex = rows[vertex];
  for (auto& facet : hull.facets) {
    for (Index& vertex : facet) vertex = rows[vertex];
  }
  return hull;
}

}  // namespace hullsvm
