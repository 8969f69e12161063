#include <set>

#include "geometry/class_hull.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

std::set<ExactPoint> corners_of(const std::vector<ExactPoint>& points) {
  std::set<ExactPoint> corners;
  for (const Index vertex : convex_hull(points).vertices) corners.insert(points[vertex]);
  return corners;
}

std::set<ExactPoint> corners_of(const Polytope& polytope) {
  return {polytope.vertices.begin(), polytope.vertices.end()};
}

/// With mu = 2/5: every way to put 2/5 on two rows of the class and 1/5 on a third.
std::vector<ExactPoint> all_combinations(const Dataset& data, Index label) {
  std::vector<ExactPoint> points;
  for (Index a = label; a < data.rows(); a += 2) {
    for (Index b = a + 2; b < data.rows(); b += 2) {
      for (Index c = label; c < data.rows(); c += 2) {
        if (c == a || c == b) continue;
        ExactPoint& point = points.emplace_back(exact_point(data, c));
        for (std::size_t j = 0; j < point.size(); ++j) {
          point[j] = (point[j] + 2 * data.exact_cell(a, j) + 2 * data.exact_cell(b, j)) / 5;
        }
      }
    }
  }
  return points;
}

}  // namespace

TEST_CASE("the unit square reduces to a diamond, an octagon, a square and a point", "[geometry]") {
  const Dataset square = from_text("0,0,a\n1,0,a\n1,1,a\n0,1,a\n");
  const auto at = [&](const char* mu) {
    return corners_of(reduced_hulls(square, fraction(mu))[0]);
  };
  CHECK(at("1/2") == std::set{fractions({"0", "1/2"}), fractions({"1/2", "0"}),
                              fractions({"1", "1/2"}), fractions({"1/2", "1"})});
  CHECK(at("2/5").size() == 8);
  CHECK(at("1/3") == std::set{fractions({"1/3", "1/3"}), fractions({"2/3", "1/3"}),
                              fractions({"1/3", "2/3"}), fractions({"2/3", "2/3"})});
  CHECK(at("1/4") == std::set{fractions({"1/2", "1/2"})});
  CHECK_THROWS_WITH(at("1/5"), mentions("at least 1/4"));
}

TEST_CASE("polytopes from the support function equal those from all subsets", "[geometry]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const int size = random.between(1, 3);
    const Dataset data = generate(random.count(6, 11), 1 + seed % 3,
                                  [&](int, std::size_t) { return random.between(0, size); });
    const auto hulls = reduced_hulls(data, Rational(2, 5));
    std::vector<ExactPoint> differences;
    for (const Index label : {0U, 1U}) {
      REQUIRE(corners_of(hulls[label]) == corners_of(all_combinations(data, label)));
    }
    for (const ExactPoint& p : hulls[1].vertices) {
      for (const ExactPoint& q : hulls[0].vertices) {
        ExactPoint& z = differences.emplace_back(p);
        for (std::size_t j = 0; j < z.size(); ++j) z[j] -= q[j];
      }
    }
    REQUIRE(corners_of(minkowski_difference(data, Rational(2, 5))) == corners_of(differences));
  }
}

}  // namespace hullsvm::testing
