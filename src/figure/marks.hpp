#pragma once

#include <array>
#include <functional>

#include "figure/chart.hpp"

// What several figures mark on top of the rows.
namespace hullsvm {

/// A ring around each support row, with an area in proportion to its weight.
void draw_support(Chart& chart, const std::vector<SupportRow<double>>& support,
                  const std::function<Vec(Index)>& place);

/// p and q, joined and named.
void draw_pair(Chart& chart, Vec p, Vec q);

void draw_common_point(Chart& chart, Vec point);

/// The lines across the normal through two points, shaded between if the second is the farther.
void draw_strip(Chart& chart, Vec normal, const std::array<Vec, 2>& edges);

/// The slab -1 <= normal . (point - through) <= 1 with its edges and its middle.
void draw_slab(Chart& chart, Vec normal, Vec through);
void draw_slab_lines(Chart& chart, Vec normal, Vec through);

}  // namespace hullsvm
