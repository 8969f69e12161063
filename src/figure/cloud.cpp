#include "figure/cloud.hpp"

#include <algorithm>

#include "data/subset.hpp"
#include "figure/palette.hpp"
#include "geometry/extreme_weights.hpp"

namespace hullsvm {
namespace {

/// Evenly spaced rows that stand for all in a reduced hull, which depends on their spread alone.
Cloud sampled(const Cloud& cloud, std::size_t stride) {
  Cloud part;
  double total = 0;
  double kept = 0;
  for (std::size_t k = 0; k < cloud.points.size(); ++k) {
    total += cloud.row_weights[k];
    if (k % stride != 0) continue;
    part.points.push_back(cloud.points[k]);
    part.row_weights.push_back(cloud.row_weights[k]);
    kept += cloud.row_weights[k];
  }
  for (double& weight : part.row_weights) weight *= total / kept;
  return part;
}

}  // namespace

std::vector<Vec> Cloud::flat_points() const {
  std::vector<Vec> flat;
  flat.reserve(points.size());
  for (const Triple& point : points) flat.push_back({point[0], point[1]});
  return flat;
}

Triple Cloud::extreme_point(const Triple& direction, std::optional<double> mu) const {
  std::vector<double> along(points.size());
  for (std::size_t k = 0; k < points.size(); ++k) {
    for (std::size_t j = 0; j < 3; ++j) along[k] += direction[j] * (points[k][j] - points[0][j]);
  }
  if (!mu) {
    return points[static_cast<std::size_t>(std::max_element(along.begin(), along.end()) -
                                           along.begin())];
  }
  Triple extreme = points[0];
  for (const auto& [k, weight] : extreme_weights<double>(
           all_indices(points.size()), [&](Index a, Index b) { return along[a] > along[b]; },
           [&](Index row) { return *mu * row_weights[row]; })) {
    for (std::size_t j = 0; j < 3; ++j) extreme[j] += weight * (points[k][j] - points[0][j]);
  }
  return extreme;
}

Polygon Cloud::outline(std::optional<double> mu, const Frame& frame) const {
  constexpr std::size_t most_rows = 20'000;
  if (mu && points.size() > most_rows && *mu < 1e-3) {
    return sampled(*this, 1 + points.size() / most_rows).outline(mu, frame);
  }
  const auto in_pixels = [&](Vec v) { return Vec{v.x * frame.scale.x, v.y * frame.scale.y}; };
  const auto extreme = [&](Vec direction) {
    const Triple point = extreme_point({in_pixels(direction).x, in_pixels(direction).y, 0}, mu);
    return Vec{point[0], point[1]};
  };
  // Each edge is pushed out to the extreme point beyond it, until none is to be seen.
  Polygon corners{extreme({1, 0.01}), extreme({-0.01, 1}), extreme({-1, -0.01}),
                  extreme({0.01, -1})};
  constexpr std::size_t most_corners = 400;
  for (std::size_t k = 0; k < corners.size() && corners.size() < most_corners;) {
    const Vec outward = perpendicular(in_pixels(corners[k] - corners[(k + 1) % corners.size()]));
    const Vec beyond = length(outward) > 0 ? extreme(outward) : corners[k];
    if (dot(outward, in_pixels(beyond - corners[k])) > 0.2 * length(outward)) {
      corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(k + 1), beyond);
    } else {
      ++k;
    }
  }
  return corners;
}

std::vector<Cloud> clouds_of(const Dataset& data, const std::function<Triple(Index)>& place) {
  std::vector<Cloud> clouds;
  auto rows = rows_by_class(data);
  for (std::size_t label = 0; label < rows.size(); ++label) {
    if (rows[label].empty()) continue;
    Cloud& cloud =
        clouds.emplace_back(Cloud{data.classes[label], label, std::move(rows[label]), {}, {}});
    for (const Index row : cloud.rows) {
      cloud.points.push_back(place(row));
      cloud.row_weights.push_back(data.row_weights.empty() ? 1 : data.row_weights[row]);
    }
  }
  return clouds;
}

Cloud cloud_of_all(const Dataset& data, const std::function<Vec(Index)>& place) {
  Cloud cloud{"rows", 0, {}, {}, {}};
  for (Index row = 0; row < data.rows(); ++row) {
    const double weight = data.row_weights.empty() ? 1 : data.row_weights[row];
    if (weight == 0) continue;
    const Vec point = place(row);
    cloud.rows.push_back(row);
    cloud.points.push_back({point.x, point.y, 0});
    cloud.row_weights.push_back(weight);
  }
  return cloud;
}

std::array<Vec, 2> facing_points(const std::vector<Cloud>& clouds, Vec normal,
                                 std::optional<double> mu) {
  const Triple negative = clouds[0].extreme_point({normal.x, normal.y, 0}, mu);
  const Triple positive = clouds[1].extreme_point({-normal.x, -normal.y, 0}, mu);
  return {Vec{negative[0], negative[1]}, Vec{positive[0], positive[1]}};
}

std::vector<Vec> flat_points(const std::vector<Cloud>& clouds) {
  std::vector<Vec> all;
  for (const Cloud& cloud : clouds) {
    for (const Vec point : cloud.flat_points()) all.push_back(point);
  }
  return all;
}

void draw_outlines(Chart& chart, const std::vector<Cloud>& clouds, std::optional<double> mu) {
  for (const Cloud& cloud : clouds) {
    const Colour colour = palette::of_class(cloud.style);
    const Polygon full = cloud.outline(std::nullopt, chart.frame());
    if (mu) chart.area(full, {.stroke = colour, .width = 1});
    const Polygon shown = mu ? cloud.outline(mu, chart.frame()) : full;

    const bool is_point = std::all_of(shown.begin(), shown.end(), [&](Vec corner) {
      return length(chart.frame().at(corner) - chart.frame().at(shown[0])) < 2;
    });
    chart.area(shown,
               {.fill = colour, .opacity = 0.2, .stroke = colour, .width = is_point ? 7.0 : 2.0});
  }
}

void draw_rows(Chart& chart, const std::vector<Cloud>& clouds) {
  std::size_t count = 0;
  for (const Cloud& cloud : clouds) count += cloud.points.size();
  const double radius = count <= 60 ? 6 : count <= 400 ? 4.5 : count <= 3000 ? 3 : 2;
  for (const Cloud& cloud : clouds) {
    const Paint paint{.fill = palette::of_class(cloud.style),
                      .opacity = count <= 400 ? 1 : 0.65,
                      .stroke = count <= 400 ? std::optional(palette::white) : std::nullopt,
                      .width = 0.8};
    chart.dots(cloud.flat_points(), palette::marker_of_class(cloud.style), radius, paint);
    chart.legend(palette::marker_of_class(cloud.style), {.fill = paint.fill}, cloud.name);
  }
}

}  // namespace hullsvm
