#include "hullsvm/hull.hpp"

#include <set>

#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

Hull hull_of(const std::string& rows) {
  return class_hulls(from_text(rows, {.header = false})).at(0);
}

std::set<std::vector<double>> corners(const Dataset& data, const Hull& hull, std::size_t columns) {
  std::set<std::vector<double>> points;
  for (const Index row : hull.vertices) {
    const auto values = data.features.row(row).values.first(columns);
    points.emplace(values.begin(), values.end());
  }
  return points;
}

}  // namespace

TEST_CASE("points, segments and flat polygons are hulls", "[geometry]") {
  CHECK(hull_of("1,2,3,a\n1,2,3,a\n").dimension == 0);
  CHECK(hull_of("2,a\n1,a\n3,a\n").vertices == std::vector<Index>{1, 2});
  CHECK(hull_of("1,1,1,a\n3,3,3,a\n2,2,2,a\n").vertices == std::vector<Index>{0, 1});
  const Hull flat = hull_of("0,0,0,a\n2,0,2,a\n1,1,2,a\n0,2,2,a\n2,2,4,a\n");
  CHECK(flat.dimension == 2);
  CHECK(flat.vertices.size() == 4);
}

TEST_CASE("a point on an edge as written is no vertex, though it is one as doubles", "[geometry]") {
  const std::string rows = "0.1,0.3,a\n0.2,0.6,a\n0.3,0.9,a\n";
  CHECK(hull_of(rows).dimension == 1);
  CHECK(class_hulls(from_text(rows, {.as_doubles = true}))[0].dimension == 2);
}

TEST_CASE("a filled cube has 8 vertices and 6 square faces", "[geometry]") {
  std::string rows;
  for (int i = 0; i < 216; ++i) {
    rows += std::to_string(i % 6) + "," + std::to_string(i / 6 % 6) + "," + std::to_string(i / 36) +
            ",a\n";
  }
  const Hull cube = hull_of(rows);
  CHECK(cube.vertices == std::vector<Index>{0, 5, 30, 35, 180, 185, 210, 215});
  REQUIRE(cube.facets.size() == 6);
  CHECK(cube.facets[0] == std::vector<Index>{0, 5, 185, 180});
}

TEST_CASE("extreme points by separation are CGAL's vertices", "[geometry]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data =
        seed % 5 == 0 ? clouds(random, 500, 2 + seed % 2, 1) : grid_problem(random, 3, 40);
    const std::size_t columns = data.features.columns();
    // Five columns that repeat these few have the same vertices.
    std::size_t cell = 0;
    const Dataset wide = generate(data.rows(), 5, [&](int, std::size_t j) {
      return data.features.row(cell++ / 5).values[j % columns];
    });
    const auto direct = class_hulls(data);
    const auto separated = class_hulls(wide);
    for (std::size_t side = 0; side < 2; ++side) {
      REQUIRE(direct[side].vertices.size() == separated[side].vertices.size());
      REQUIRE(corners(data, direct[side], columns) == corners(wide, separated[side], columns));
    }
  }
}

}  // namespace hullsvm::testing
