#pragma once

#include <optional>
#include <vector>

#include "hullsvm/dataset.hpp"

namespace hullsvm {

/// The convex hull of some points, which are named by their positions.
struct Hull {
  /// 0 for a point, 1 for a segment, 2 for a polygon, 3 for a solid. Known up to three columns.
  std::optional<int> dimension;
  /// Of equal points, the first. A polygon's go round it, anticlockwise in the plane.
  std::vector<Index> vertices;
  /// A polygon's edges, or a solid's faces going anticlockwise as seen from outside.
  std::vector<std::vector<Index>> facets;
};

/// Each class's hull, for the numbers as written, in rows of the data. Rows of weight 0 take no
/// part. With more than three columns there are vertices only.
std::vector<Hull> class_hulls(const Dataset& data);

/// A point, segment, polygon or solid in up to three columns, with exact corners.
struct Polytope {
  int dimension = 0;
  std::vector<std::vector<Rational>> vertices;
  std::vector<std::vector<Index>> facets;  ///< As for Hull, in positions among the vertices.
};

/// Each class's hull with weights of at most mu times the row weight.
std::vector<Polytope> reduced_hulls(const Dataset& data, const Number& mu);

/// All p - q with p in the positive hull and q in the negative one, reduced if there is a mu.
Polytope minkowski_difference(const Dataset& data, const std::optional<Number>& mu = {});

}  // namespace hullsvm
