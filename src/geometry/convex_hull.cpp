#include "geometry/convex_hull.hpp"

#include <CGAL/Lazy_kernel.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/boost_mp.h>
#include <CGAL/convex_hull_2.h>
#include <CGAL/convex_hull_3.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/numeric.hpp"

namespace hullsvm {
namespace {

// Intervals decide most predicates, and fractions the rest.
using GeometryTraits = CGAL::Lazy_kernel<CGAL::Simple_cartesian<Rational>>;
using Coordinate = GeometryTraits::FT;
using Point2 = GeometryTraits::Point_2;
using Point3 = GeometryTraits::Point_3;

/// Finds the positions of the points that CGAL returns.
template <class Point>
class Positions {
 public:
  Positions(const std::vector<Point>& points, const std::vector<Point>& wanted) {
    for (const Point& point : wanted) first_.emplace(point, points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto found = first_.find(points[i]);
      if (found != first_.end()) found->second = std::min(found->second, i);
    }
  }
  Index operator[](const Point& point) const { return static_cast<Index>(first_.at(point)); }

 private:
  std::map<Point, std::size_t> first_;
};

/// The corners among some points, anticlockwise as seen in two of their coordinates.
std::vector<Index> polygon(const std::vector<ExactPoint>& points, const std::vector<Index>& among,
                           std::size_t x, std::size_t y) {
  std::vector<Point2> plane;
  plane.reserve(among.size());
  for (const Index i : among) {
    plane.emplace_back(Coordinate(points[i][x]), Coordinate(points[i][y]));
  }
  std::vector<Point2> corners;
  CGAL::convex_hull_2(plane.begin(), plane.end(), std::back_inserter(corners));
  const Positions positions(plane, corners);
  std::vector<Index> rows;
  rows.reserve(corners.size());
  for (const Point2& corner : corners) rows.push_back(among[positions[corner]]);
  return rows;
}

/// The same for points of one plane in space, as seen from the tip of its normal.
std::vector<Index> polygon(const std::vector<ExactPoint>& points, const std::vector<Index>& among,
                           const ExactPoint& normal) {
  const std::size_t axis = normal[2] != 0 ? 2 : normal[1] != 0 ? 1 : 0;
  std::vector<Index> corners = polygon(points, among, (axis + 1) % 3, (axis + 2) % 3);
  if (normal[axis] < 0) std::reverse(corners.begin(), corners.end());
  return corners;
}

Hull flat_hull(std::vector<Index> corners) {
  Hull hull{std::min(2, static_cast<int>(corners.size()) - 1), std::move(corners), {}};
  for (std::size_t k = 0; hull.dimension == 2 && k < hull.vertices.size(); ++k) {
    hull.facets.push_back({hull.vertices[k], hull.vertices[(k + 1) % hull.vertices.size()]});
  }
  return hull;
}

/// CGAL gives triangles, which are joined here into the true faces.
Hull solid_hull(const std::vector<ExactPoint>& points, const std::vector<Point3>& solid) {
  CGAL::Surface_mesh<Point3> mesh;
  CGAL::convex_hull_3(solid.begin(), solid.end(), mesh);
  const Positions positions(solid, {mesh.points().begin(), mesh.points().end()});
  std::vector<Index> row_of;
  for (const Point3& point : mesh.points()) row_of.push_back(positions[point]);

  Hull hull{3, {}, {}};
  std::vector<char> joined(mesh.num_faces());
  for (const auto first : mesh.faces()) {
    if (std::exchange(joined[first], 1) != 0) continue;
    std::vector<CGAL::SM_Vertex_index> triangle;
    for (const auto vertex : vertices_around_face(mesh.halfedge(first), mesh)) {
      triangle.push_back(vertex);
    }
    std::vector<Index> face{row_of[triangle[0]], row_of[triangle[1]], row_of[triangle[2]]};
    for (std::vector open{first}; !open.empty();) {
      const auto current = open.back();
      open.pop_back();
      for (const auto edge : halfedges_around_face(mesh.halfedge(current), mesh)) {
        const auto across = mesh.opposite(edge);
        const auto apex = mesh.target(mesh.next(across));
        if (joined[mesh.face(across)] != 0 ||
            !CGAL::coplanar(mesh.point(triangle[0]), mesh.point(triangle[1]),
                            mesh.point(triangle[2]), mesh.point(apex))) {
          continue;
        }
        joined[mesh.face(across)] = 1;
        open.push_back(mesh.face(across));
        face.push_back(row_of[apex]);
      }
    }
    if (face.size() > 3) {
      face = polygon(points, face, normal_of(points[face[0]], points[face[1]], points[face[2]]));
    }
    std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
    hull.vertices.insert(hull.vertices.end(), face.begin(), face.end());
    hull.facets.push_back(std::move(face));
  }
  std::sort(hull.facets.begin(), hull.facets.end());
  std::sort(hull.vertices.begin(), hull.vertices.end());
  hull.vertices.erase(std::unique(hull.vertices.begin(), hull.vertices.end()), hull.vertices.end());
  return hull;
}

Hull segment_hull(const std::vector<ExactPoint>& points) {
  const auto low =
      static_cast<Index>(std::min_element(points.begin(), points.end()) - points.begin());
  const auto high =
      static_cast<Index>(std::max_element(points.begin(), points.end()) - points.begin());
  return flat_hull(low == high ? std::vector{low} : std::vector{low, high});
}

Hull hull_in_space(const std::vector<ExactPoint>& points) {
  std::vector<Point3> solid;
  solid.reserve(points.size());
  for (const auto& p : points) {
    solid.emplace_back(Coordinate(p[0]), Coordinate(p[1]), Coordinate(p[2]));
  }
  const auto first_that = [&](auto test) {
    return static_cast<std::size_t>(std::find_if(solid.begin(), solid.end(), test) - solid.begin());
  };
  const std::size_t b = first_that([&](const Point3& p) { return p != solid[0]; });
  if (b == solid.size()) return segment_hull(points);
  const std::size_t c =
      first_that([&](const Point3& p) { return !CGAL::collinear(solid[0], solid[b], p); });
  if (c == solid.size()) return segment_hull(points);
  const std::size_t d =
      first_that([&](const Point3& p) { return !CGAL::coplanar(solid[0], solid[b], solid[c], p); });
  if (d < solid.size()) return solid_hull(points, solid);
  return flat_hull(
      polygon(points, all_indices(points.size()), normal_of(points[0], points[b], points[c])));
}

}  // namespace

ExactPoint normal_of(const ExactPoint& a, const ExactPoint& b, const ExactPoint& c) {
  ExactPoint normal(3);
  for (std::size_t k = 0; k < 3; ++k) {
    const std::size_t i = (k + 1) % 3;
    const std::size_t j = (k + 2) % 3;
    normal[k] = (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
  }
  return normal;
}

Hull convex_hull(const std::vector<ExactPoint>& points) {
  if (points[0].size() == 1) return segment_hull(points);
  if (points[0].size() == 3) return hull_in_space(points);
  return flat_hull(polygon(points, all_indices(points.size()), 0, 1));
}

HalfSpace half_space(const std::vector<ExactPoint>& points, const std::vector<Index>& facet) {
  const ExactPoint& a = points[facet[0]];
  const ExactPoint& b = points[facet[1]];
  HalfSpace side;
  side.normal =
      a.size() == 2 ? ExactPoint{b[1] - a[1], a[0] - b[0]} : normal_of(a, b, points[facet[2]]);
  for (std::size_t j = 0; j < a.size(); ++j) side.offset += side.normal[j] * a[j];
  return side;
}

}  // namespace hullsvm
