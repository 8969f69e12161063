#pragma once

#include "figure/drawing.hpp"
#include "hullsvm/figure.hpp"

// The two parts of a trace's figure, for a page that lays them out itself.
namespace hullsvm {

/// The hulls with the phases in options.frames. Empty unless the trace has such a picture.
std::optional<Drawing> steps_drawing(const Dataset& data, const TraceComparison& comparison,
                                     const FigureOptions& options);

/// Both bounds by step, with a mark for each of options.frames. `shape` is height over width.
Drawing bounds_chart(const TraceComparison& comparison, const FigureOptions& options, double shape);

}  // namespace hullsvm
