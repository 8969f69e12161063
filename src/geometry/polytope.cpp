// A polytope is built from its support function: the hull of the points known so far is pushed out
// through each of its sides, until no side has anything beyond it.

#include <algorithm>
#include <set>

#include "data/subset.hpp"
#include "geometry/class_hull.hpp"
#include "geometry/extreme_weights.hpp"
#include "hullsvm/hull.hpp"
#include "support/fail.hpp"
#include "support/integers.hpp"
#include "support/numerals.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

using SupportFunction = std::function<ExactPoint(const ExactPoint&)>;

constexpr std::size_t most_vertices = 50'000;

Rational dot(const ExactPoint& a, const ExactPoint& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Rational(0));
}

ExactPoint difference(ExactPoint a, const ExactPoint& b) {
  for (std::size_t j = 0; j < a.size(); ++j) a[j] -= b[j];
  return a;
}

/// The sides of a hull. One that is flat also has two sides for each direction that it lacks.
std::vector<HalfSpace> sides_of(const std::vector<ExactPoint>& points, const Hull& hull) {
  const std::size_t columns = points[0].size();
  std::vector<HalfSpace> sides;
  if (columns > 1 && hull.dimension == static_cast<int>(columns)) {
    for (const auto& facet : hull.facets) sides.push_back(half_space(points, facet));
    return sides;
  }
  const auto add_both_ways = [&](ExactPoint normal) {
    for (int way = 0; way < 2; ++way) {
      normal = difference(ExactPoint(columns), normal);
      Rational offset = dot(normal, points[hull.vertices[0]]);
      for (const Index vertex : hull.vertices) {
        offset = std::max(offset, dot(normal, points[vertex]));
      }
      sides.push_back({normal, offset});
    }
  };
  const auto at = [&](std::size_t k) -> const ExactPoint& {
    return points[hull.vertices[k % hull.vertices.size()]];
  };
  if (hull.dimension == 2) {
    const ExactPoint normal = normal_of(at(0), at(1), at(2));
    add_both_ways(normal);
    for (std::size_t k = 0; k < hull.vertices.size(); ++k) {
      const ExactPoint outward = normal_of(at(k), difference(at(k), normal), at(k + 1));
      sides.push_back({outward, dot(outward, at(k))});
    }
    return sides;
  }
  const ExactPoint along = difference(at(1), at(0));
  if (hull.dimension == 1) add_both_ways(along);
  for (std::size_t axis = 0; axis < columns; ++axis) {
    ExactPoint across(columns);
    across[axis] = 1;
    for (std::size_t j = 0; hull.dimension == 1 && j < columns; ++j) {
      across[j] -= along[axis] * along[j] / dot(along, along);
    }
    add_both_ways(std::move(across));
  }
  return sides;
}

Polytope build(std::size_t columns, const SupportFunction& extreme) {
  std::vector<ExactPoint> points{extreme(ExactPoint(columns, 1))};
  std::set<ExactPoint> confirmed;  // The normals of the sides known to be true ones.
  for (;;) {
    const Hull hull = convex_hull(points);
    std::vector<HalfSpace> sides = sides_of(points, hull);
    std::erase_if(sides, [&](const HalfSpace& side) { return confirmed.contains(side.normal); });
    std::vector<ExactPoint> found(sides.size());
    parallel_for(sides.size(), [&](std::size_t k) { found[k] = extreme(sides[k].normal); });
    std::set<ExactPoint> beyond;
    for (std::size_t k = 0; k < sides.size(); ++k) {
      if (dot(sides[k].normal, found[k]) > sides[k].offset) {
        beyond.insert(std::move(found[k]));
      } else {
        confirmed.insert(std::move(sides[k].normal));
      }
    }
    if (beyond.empty()) {
      Polytope polytope{*hull.dimension, {}, hull.facets};
      std::vector<Index> position(points.size());
      for (const Index vertex : hull.vertices) {
        position[vertex] = static_cast<Index>(polytope.vertices.size());
        polytope.vertices.push_back(points[vertex]);
      }
      for (auto& facet : polytope.facets) {
        for (Index& vertex : facet) vertex = position[vertex];
      }
      return polytope;
    }
    points.insert(points.end(), beyond.begin(), beyond.end());
    if (points.size() > most_vertices) {
      fail(
          "the polytope has more than the limit of {} vertices. `train --mu --plot` draws it at "
          "any size.",
          most_vertices);
    }
  }
}

/// A class's reduced hull. Its rows and caps are held as whole numbers over common denominators.
class ReducedHull {
 public:
  ReducedHull(const Dataset& data, std::size_t label, std::vector<Index> rows,
              const std::optional<Number>& mu) {
    constexpr std::size_t most_rows = 3000;
    if (!mu) rows = hull_of_rows(data, std::move(rows)).vertices;
    if (mu && rows.size() > most_rows) {
      fail(
          "an exact reduced hull takes up to {} rows in a class. `train --mu --plot` draws it at "
          "any size.",
          most_rows);
    }
    std::vector<Rational> caps;
    std::vector<ExactPoint> points;
    Rational total;
    for (const Index row : rows) {
      const Rational weight =
          data.row_weights.empty() || !mu ? 1 : data.exact_value(data.row_weights[row]);
      total += weight;
      include_denominator(mass_, caps.emplace_back(mu ? mu->exact() * weight : weight));
      for (const Rational& value : points.emplace_back(exact_point(data, row))) {
        include_denominator(scale_, value);
      }
    }
    if (mu && mu->exact() * total < 1) {
      fail("--mu {} is too small: for the class {} it must be at least {}.", mu->value(),
           quote(data.classes[label]), brief_with_decimal(1 / total));
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      caps_.push_back(times_denominator(caps[i], mass_));
      auto& whole = rows_.emplace_back();
      for (const Rational& value : points[i]) whole.push_back(times_denominator(value, scale_));
    }
  }

  ExactPoint operator()(const ExactPoint& direction) const {
    Integer common = 1;
    for (const Rational& value : direction) include_denominator(common, value);
    std::vector<Integer> along(rows_.size());
    for (std::size_t j = 0; j < direction.size(); ++j) {
      const Integer factor = times_denominator(direction[j], common);
      for (std::size_t i = 0; i < rows_.size(); ++i) add_product(along[i], factor, rows_[i][j]);
    }
    std::vector<Integer> sum(direction.size());
    for (const auto& [row, weight] : extreme_weights<Integer>(
             all_indices(rows_.size()), [&](Index a, Index b) { return along[a] > along[b]; },
             [&](Index row) { return caps_[row]; }, mass_)) {
      for (std::size_t j = 0; j < sum.size(); ++j) add_product(sum[j], weight, rows_[row][j]);
    }
    ExactPoint point;
    for (Integer& value : sum) point.push_back(ratio(std::move(value), mass_ * scale_));
    return point;
  }

 private:
  std::vector<std::vector<Integer>> rows_;
  std::vector<Integer> caps_;
  Integer scale_ = 1;
  Integer mass_ = 1;
};

std::vector<ReducedHull> support_functions(const Dataset& data, const std::optional<Number>& mu) {
  if (data.features.columns() > 3) {
    fail("{}: polytopes take up to 3 columns, and there are {}. Choose some with --features.",
         data.name, data.features.columns());
  }
  std::vector<ReducedHull> hulls;
  auto rows = rows_by_class(data);
  for (std::size_t label = 0; label < rows.size(); ++label) {
    if (rows[label].empty()) {
      fail("{}: the class {} has no row with weight.", data.name, quote(data.classes[label]));
    }
    hulls.emplace_back(data, label, std::move(rows[label]), mu);
  }
  return hulls;
}

}  // namespace

std::vector<Polytope> reduced_hulls(const Dataset& data, const Number& mu) {
  std::vector<Polytope> polytopes;
  for (const ReducedHull& hull : support_functions(data, mu)) {
    polytopes.push_back(build(data.features.columns(), std::cref(hull)));
  }
  return polytopes;
}

Polytope minkowski_difference(const Dataset& data, const std::optional<Number>& mu) {
  if (data.classes.size() != 2) {
    fail("{}: the Minkowski difference is of two classes. Choose them with --classes.", data.name);
  }
  const std::vector<ReducedHull> hulls = support_functions(data, mu);
  return build(data.features.columns(), [&](const ExactPoint& direction) {
    return difference(hulls[1](direction),
                      hulls[0](difference(ExactPoint(direction.size()), direction)));
  });
}

}  // namespace hullsvm
