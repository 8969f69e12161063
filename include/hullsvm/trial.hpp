#pragma once

#include <array>

#include "hullsvm/figure.hpp"

// A student's attempts at the widest slab, for two classes in two columns.
namespace hullsvm {

struct Trial {
  double width = 0;  ///< Of the slab; 0 if there is none.
  Figure figure;
};

/// The widest slab that has the line through two points as its middle. With `reveal`, the figure
/// also has the optimal boundary.
Trial try_line(const Dataset& data, const std::array<double, 2>& a, const std::array<double, 2>& b,
               bool reveal, const FigureOptions& options = {});

/// The widest slab across a direction, given in degrees. With `reveal`, also the nearest pair.
Trial try_direction(const Dataset& data, double degrees, bool reveal,
                    const FigureOptions& options = {});

}  // namespace hullsvm
