#include "figure/contours.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "support/numeric.hpp"

namespace hullsvm {

Grid::Grid(const Window& window, const Frame& frame, double cells) : window_(window) {
  const double shape =
      (window.top - window.bottom) * frame.scale.y / ((window.right - window.left) * frame.scale.x);
  columns_ = 2 + static_cast<int>(std::sqrt(cells / shape));
  rows_ = 2 + static_cast<int>(std::sqrt(cells * shape));
}

Vec Grid::point(int column, int row) const {
  const auto between = [](double low, double high, int k, int count) {
    return k <= 0 ? low : k >= count - 1 ? high : low + (high - low) * k / (count - 1);
  };
  return {between(window_.left, window_.right, column, columns_),
          between(window_.bottom, window_.top, row, rows_)};
}

/// A ring of points outside the grid is below every level, which closes each outline.
double Grid::value(int column, int row) const {
  if (column < 0 || row < 0 || column >= columns_ || row >= rows_) return -infinity;
  return values_[static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
                 static_cast<std::size_t>(column)];
}

Matrix Grid::points() const {
  std::vector<double> cells;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      cells.insert(cells.end(), {point(column, row).x, point(column, row).y});
    }
  }
  const std::size_t count = cells.size() / 2;
  return Matrix::dense(count, 2, std::move(cells));
}

std::vector<Polygon> Grid::outlines(double level) const {
  using Node = std::array<int, 2>;
  using Crossing = std::pair<Node, Node>;  // From a point above the level to one that is not.
  std::map<Crossing, Crossing> next;
  for (int row = -1; row < rows_; ++row) {
    for (int column = -1; column < columns_; ++column) {
      const std::array<Node, 4> corner{
          {{column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}}};
      std::array<bool, 4> above{};
      for (std::size_t k = 0; k < 4; ++k) above[k] = value(corner[k][0], corner[k][1]) > level;
      for (std::size_t k = 0; k < 4; ++k) {
        if (!above[k] || above[(k + 1) % 4]) continue;
        std::size_t last = (k + 1) % 4;
        while (!above[(last + 1) % 4]) last = (last + 1) % 4;
        next[{corner[k], corner[(k + 1) % 4]}] = {corner[(last + 1) % 4], corner[last]};
      }
    }
  }
  std::vector<Polygon> found;
  while (!next.empty()) {
    Polygon& outline = found.emplace_back();
    for (auto step = next.begin(); step != next.end();) {
      const auto [in, out] = step->first;
      const double share =
          (value(in[0], in[1]) - level) / (value(in[0], in[1]) - value(out[0], out[1]));
      const Vec from = point(in[0], in[1]);
      outline.push_back(from +
                        (std::isfinite(share) ? share : 0.5) * (point(out[0], out[1]) - from));
      const Crossing following = step->second;
      next.erase(step);
      step = next.find(following);
    }
  }
  return found;
}

std::vector<Polygon> Grid::lines(double level) const {
  const auto on_edge = [&](Vec p) {
    return p.x == window_.left || p.x == window_.right || p.y == window_.bottom ||
           p.y == window_.top;
  };
  std::vector<Polygon> found;
  for (const Polygon& outline : outlines(level)) {
    bool is_open = false;
    for (std::size_t k = 0; k < outline.size(); ++k) {
      const Vec to = outline[(k + 1) % outline.size()];
      const bool was_open = std::exchange(is_open, !on_edge(outline[k]) || !on_edge(to));
      if (is_open && !was_open) found.push_back({outline[k]});
      if (is_open) found.back().push_back(to);
    }
  }
  return found;
}

}  // namespace hullsvm
