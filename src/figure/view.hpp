#pragma once

#include <vector>

#include "figure/cloud.hpp"
#include "hullsvm/scaling.hpp"

namespace hullsvm {

/// An affine map from rows to the page, with the axes that go with it.
struct View {
  std::array<std::vector<double>, 3> directions;  ///< Across, up, and toward the viewer.
  Triple offset{};
  ChartSetup setup;

  Triple place(RowView row) const;
  Vec flat(RowView row) const {
    const Triple point = place(row);
    return {point[0], point[1]};
  }
};

/// The length of one scaled unit in each column.
std::vector<double> column_units(const Dataset& data, const std::optional<Scaling>& scaling);

/// One or two columns as they are.
View column_view(const Dataset& data, const std::vector<double>& units);

/// Three columns from an angle. `w` is empty, or the normal of a plane to look along.
View angled_view(const Dataset& data, const std::vector<double>& units,
                 const std::vector<double>& w, const FigureOptions& options);

/// The distance from the plane w.x + b = 0 across, and the direction of most spread at right angles
/// to it. Without a plane, the two directions of most spread. Distances along both are true.
View projected_view(const Dataset& data, const std::vector<double>& units,
                    const std::vector<double>& w, double b);

}  // namespace hullsvm
