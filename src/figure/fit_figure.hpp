#pragma once

#include <string>

#include "data/training_set.hpp"
#include "figure/view.hpp"

namespace hullsvm {

/// The window that the options give, or else one around the clouds.
Window window_for(const View& view, const std::vector<Cloud>& clouds, const FigureOptions& options);

/// The two classes of a training set, with their class weights applied.
std::vector<Cloud> weighted_clouds(const TrainingSet& set, const View& view);

Drawing draw_linear_fit(const Dataset& data, const Fit& fit, const FigureOptions& options);
Drawing draw_kernel_fit(const Dataset& data, const Fit& fit, const FigureOptions& options);

}  // namespace hullsvm
