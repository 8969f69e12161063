#include "figure/solids.hpp"

#include <algorithm>
#include <map>
#include <numbers>

#include "figure/palette.hpp"
#include "geometry/convex_hull.hpp"
#include "support/numeric.hpp"

namespace hullsvm {
namespace {

Vec flat(const Triple& point) { return {point[0], point[1]}; }
double dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/// The rows themselves, or the extreme points along directions spread evenly over the sphere.
std::vector<Triple> outer_points(const Cloud& cloud, std::optional<double> mu) {
  constexpr std::size_t most_rows = 400;
  if (!mu && cloud.points.size() <= most_rows) return cloud.points;
  const int directions = static_cast<int>(std::clamp(2e7 / real(cloud.points.size()), 60.0, 600.0));
  std::vector<Triple> points;
  for (int k = 0; k < directions; ++k) {
    const double height = 1 - (2 * k + 1.0) / directions;
    const double turn = k * std::numbers::pi * (3 - std::sqrt(5.0));
    const double radius = std::sqrt(1 - height * height);
    points.push_back(
        cloud.extreme_point({radius * std::cos(turn), radius * std::sin(turn), height}, mu));
  }
  return points;
}

/// A hull's faces as the viewer sees them.
class Solid {
 public:
  Solid(const Cloud& cloud, std::optional<double> mu)
      : points_(outer_points(cloud, mu)), colour_(palette::of_class(cloud.style)) {
    // Points that differ by rounding alone become one.
    double size = 0;
    for (const Triple& p : points_) {
      size = std::max({size, std::abs(p[0]), std::abs(p[1]), std::abs(p[2])});
    }
    std::vector<ExactPoint> exact;
    for (const Triple& p : points_) {
      ExactPoint& point = exact.emplace_back();
      for (const double value : p) {
        point.emplace_back(size > 0 ? std::round(value / size * 0x1p30) : 0);
      }
    }
    hull_ = convex_hull(exact);
    for (std::size_t f = 0; hull_.dimension == 3 && f < hull_.facets.size(); ++f) {
      const ExactPoint normal = half_space(exact, hull_.facets[f]).normal;
      Triple& unit = normals_.emplace_back(
          Triple{to_double(normal[0]), to_double(normal[1]), to_double(normal[2])});
      const double norm = std::sqrt(dot(unit, unit));
      for (double& value : unit) value /= norm;
    }
  }

  void draw(Chart& chart, bool shaded) const {
    if (hull_.dimension != 3) {
      return chart.area(
          polygon(hull_.vertices),
          {.fill = colour_, .opacity = shaded ? 0.25 : 0, .stroke = colour_, .width = 1.5});
    }
    constexpr Triple light{-0.45, 0.65, 0.61};
    std::map<std::pair<Index, Index>, std::size_t> face_of_edge;
    for (std::size_t f = 0; f < hull_.facets.size(); ++f) {
      const auto& face = hull_.facets[f];
      for (std::size_t k = 0; k < face.size(); ++k) {
        face_of_edge[{face[k], face[(k + 1) % face.size()]}] = f;
      }
      if (!shaded || normals_[f][2] <= 0) continue;
      chart.area(polygon(face),
                 {.fill = colour_, .opacity = 0.34 - 0.24 * dot(light, normals_[f])});
    }
    const bool is_simple = hull_.facets.size() <= 120;
    for (const auto& [ends, face] : face_of_edge) {
      const Triple& one = normals_[face];
      const Triple& other = normals_[face_of_edge.at({ends.second, ends.first})];
      const bool is_rim = (one[2] > 0) != (other[2] > 0);
      const bool is_crease = shaded && is_simple && one[2] > 0 && dot(one, other) < 0.99999;
      if (ends.first > ends.second || !(is_rim || is_crease)) continue;
      chart.line(polygon({ends.first, ends.second}),
                 {.stroke = colour_, .width = is_rim && shaded ? 1.8 : 0.7});
    }
  }

 private:
  Polygon polygon(const std::vector<Index>& corners) const {
    Polygon result;
    for (const Index corner : corners) result.push_back(flat(points_[corner]));
    return result;
  }

  std::vector<Triple> points_;
  Colour colour_;
  Hull hull_;
  std::vector<Triple> normals_;
};

}  // namespace

Stage::Stage(const Dataset& data, const View& view) : data_(data), view_(view) {
  low_.fill(infinity);
  high_.fill(-infinity);
  for (std::size_t i = 0; i < data.rows(); ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      low_[j] = std::min(low_[j], data.features.row(i).at(j));
      high_[j] = std::max(high_[j], data.features.row(i).at(j));
    }
  }
  for (std::size_t j = 0; j < 3; ++j) {
    const double room = high_[j] > low_[j] ? (high_[j] - low_[j]) / 12 : 0.5;
    low_[j] -= room;
    high_[j] += room;
  }
}

Triple Stage::corner(unsigned bits) const {
  Triple point{};
  for (std::size_t j = 0; j < 3; ++j) point[j] = ((bits >> j) & 1U) != 0 ? high_[j] : low_[j];
  return point;
}

Window Stage::window() const {
  std::vector<Vec> corners;
  for (unsigned bits = 0; bits < 8; ++bits) corners.push_back(flat(seen(corner(bits))));
  return window_around(corners);
}

void Stage::draw_box(Chart& chart) const {
  unsigned nearest = 0;
  for (unsigned bits = 0; bits < 8; ++bits) {
    if (seen(corner(bits))[2] > seen(corner(nearest))[2]) nearest = bits;
  }
  const auto at = [&](unsigned bits) { return flat(seen(corner(bits))); };
  const unsigned farthest = nearest ^ 7U;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned a = 1U << ((axis + 1) % 3);
    const unsigned b = 1U << ((axis + 2) % 3);
    chart.area({at(farthest), at(farthest ^ a), at(farthest ^ a ^ b), at(farthest ^ b)},
               {.fill = 0x000000, .opacity = axis == 2 ? 0.045 : 0.02, .stroke = 0xBBBBBB});
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    // Each name goes on the rim of the box: at the foot for the floor's axes, else on the left.
    const unsigned along = 1U << axis;
    const unsigned one = farthest ^ (1U << ((axis + 1) % 3));
    const unsigned other = farthest ^ (1U << ((axis + 2) % 3));
    const bool first = axis == 2 ? at(one).x < at(other).x : at(one).y < at(other).y;
    const unsigned edge = (first ? one : other) & ~along;
    chart.arrow(at(edge), at(edge | along), {.stroke = palette::grey, .width = 1.4});
    const Vec middle = 0.5 * (at(edge) + at(edge | along));
    const Vec centre = 0.5 * (at(0) + at(7));
    chart.label(middle + 0.06 * (middle - centre), data_.schema.feature_name(axis), palette::grey,
                16);
  }
}

void Stage::draw_plane(Chart& chart, const std::vector<double>& w, double b) const {
  const auto value = [&](const Triple& p) { return w[0] * p[0] + w[1] * p[1] + w[2] * p[2] + b; };
  Polygon cut;
  Vec middle;
  for (unsigned bits = 0; bits < 8; ++bits) {
    for (const unsigned along : {1U, 2U, 4U}) {
      const double from = value(corner(bits));
      const double to = value(corner(bits | along));
      if ((from > 0) == (to > 0)) continue;
      const Vec start = flat(seen(corner(bits)));
      cut.push_back(start + from / (from - to) * (flat(seen(corner(bits | along))) - start));
      middle = middle + cut.back();
    }
  }
  if (cut.empty()) return;
  middle = 1 / real(cut.size()) * middle;
  const auto angle = [&](Vec p) { return std::atan2(p.y - middle.y, p.x - middle.x); };
  std::sort(cut.begin(), cut.end(), [&](Vec p, Vec q) { return angle(p) < angle(q); });
  const Paint paint{.fill = palette::slab, .opacity = 0.4, .stroke = palette::ink, .width = 1.6};
  chart.area(cut, paint);
  chart.legend(paint, "boundary");
}

void Stage::draw_solids(Chart& chart, const std::vector<Cloud>& clouds, std::optional<double> mu,
                        const std::vector<double>& w, double b) const {
  std::vector<const Cloud*> order;
  order.reserve(clouds.size());
  for (const Cloud& cloud : clouds) order.push_back(&cloud);
  const auto depth = [](const Cloud* cloud) {
    return cloud->extreme_point({0, 0, 1}, {})[2] + cloud->extreme_point({0, 0, -1}, {})[2];
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](auto* p, auto* q) { return depth(p) < depth(q); });
  for (const Cloud* cloud : order) {
    if (!w.empty() && cloud == order.back()) draw_plane(chart, w, b);
    if (mu) Solid(*cloud, std::nullopt).draw(chart, false);
    Solid(*cloud, mu).draw(chart, true);
  }
}

}  // namespace hullsvm
