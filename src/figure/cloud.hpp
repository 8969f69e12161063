#pragma once

#include <array>
#include <string>
#include <vector>

#include "figure/chart.hpp"
#include "hullsvm/dataset.hpp"

namespace hullsvm {

using Triple = std::array<double, 3>;

/// One class's rows as a view sees them. A flat view ignores the third coordinate.
struct Cloud {
  std::string name;
  std::size_t style = 0;
  std::vector<Index> rows;
  std::vector<Triple> points;
  std::vector<double> row_weights;

  std::vector<Vec> flat_points() const;

  /// The farthest point along a direction in the hull with weights of at most mu * row weight.
  Triple extreme_point(const Triple& direction, std::optional<double> mu) const;
  /// The outline of that hull in the first two coordinates, to within a fraction of a pixel.
  Polygon outline(std::optional<double> mu, const Frame& frame) const;
};

/// A cloud for each class that has rows of positive weight. `place(row)` gives its point.
std::vector<Cloud> clouds_of(const Dataset& data, const std::function<Triple(Index)>& place);

/// Every row of positive weight, whatever its class.
Cloud cloud_of_all(const Dataset& data, const std::function<Vec(Index)>& place);

/// The point of each of two hulls that reaches farthest toward the other along a normal.
std::array<Vec, 2> facing_points(const std::vector<Cloud>& clouds, Vec normal,
                                 std::optional<double> mu);

/// All the clouds' points.
std::vector<Vec> flat_points(const std::vector<Cloud>& clouds);

/// Draws the hulls; with `mu`, the reduced hulls inside the outlines of the full ones.
void draw_outlines(Chart& chart, const std::vector<Cloud>& clouds, std::optional<double> mu);
void draw_rows(Chart& chart, const std::vector<Cloud>& clouds);

}  // namespace hullsvm
