#pragma once

#include <string>

#include "data/training_set.hpp"
#include "figure/view.hpp"

namespace hullsvm {

/// The window that the options give, or else one around the clouds.
Window window_for(const View& view, const std::vector<Cloud>& clouds, const FigureOptions& options);

/// The two classes of a training set, with their class weights applied.
std::vector<Cloud> weighted_clouds(const TrainingSet& set, const View& view);

/// On a number line, the classes sit a little above and below it so that none hides another.
Vec place_in(const Dataset& data, const View& view, Index row);
std::vector<Cloud> clouds_in(const Dataset& data, const View& view);

/// Whether the rows have at most so many columns, which are coordinates.
bool shows_columns(const Dataset& data, const Fit& fit, std::size_t most);
/// Roughly how many terms a row's decision values take.
double work_per_row(const Model& model);
/// Points of the line y = x, evenly spaced across a window.
Polygon diagonal_of(const Window& window);
/// The graph of a model of one column.
Polygon curve_of(const Model& model, const Window& window);

Drawing draw_classes(const Dataset& data, const Fit& fit, const FigureOptions& options);
Drawing draw_regression(const Dataset& data, const Fit& fit, const FigureOptions& options);
Drawing draw_linear_fit(const Dataset& data, const Fit& fit, const FigureOptions& options);
/// Also for one class, with any kernel.
Drawing draw_kernel_fit(const Dataset& data, const Fit& fit, const FigureOptions& options);

}  // namespace hullsvm
