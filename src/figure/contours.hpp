#pragma once

#include <vector>

#include "figure/chart.hpp"

namespace hullsvm {

/// A function's values on a grid over a window, and its level lines by marching squares.
class Grid {
 public:
  /// About `cells` cells, which are square in a chart with this frame.
  Grid(const Window& window, const Frame& frame, double cells);

  /// The points, one after another, as rows of two columns.
  Matrix points() const;
  void set_values(std::vector<double> values) { values_ = std::move(values); }

  /// The outlines of the region above a level, closed along the window's edge.
  std::vector<Polygon> outlines(double level) const;
  /// The same without the parts along the edge.
  std::vector<Polygon> lines(double level) const;

 private:
  Vec point(int column, int row) const;
  double value(int column, int row) const;

  Window window_;
  int columns_;
  int rows_;
  std::vector<double> values_;
};

}  // namespace hullsvm
