#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "hullsvm/train.hpp"

namespace hullsvm {

struct Drawing;

/// A finished picture.
class Figure {
 public:
  explicit Figure(Drawing drawing);

  std::string svg() const;
  /// One TikZ picture. LaTeX compiles the file as it is, and other documents can \input it.
  std::string tikz() const;
  /// One or the other, by the path's extension.
  std::string text_for(const std::filesystem::path& path) const;

  const Drawing& drawing() const { return *drawing_; }

 private:
  std::shared_ptr<const Drawing> drawing_;
};

/// Throws Error unless the path ends in .svg or .tex.
void check_figure_path(const std::filesystem::path& path);

/// A range of the two columns.
struct Window {
  double left = 0;
  double right = 1;
  double bottom = 0;
  double top = 1;
};

struct FigureOptions {
  double width = 760;            ///< In pixels. Text keeps its size.
  std::optional<Window> window{};  ///< Default: all the rows.
  bool titled = true;
  /// For three columns, in degrees. The default looks almost along the separating plane.
  std::optional<double> azimuth{};
  std::optional<double> elevation{};
};

/// The rows, their hulls and the classifier. More than three columns, or two with a kernel, are
/// seen with the decision value along the horizontal axis.
Figure draw(const Dataset& data, const Fit& fit, const FigureOptions& options = {});

/// The rows and each class's hull; with `mu`, the reduced hulls inside them.
Figure draw_hulls(const Dataset& data, std::optional<Number> mu = {},
                  const FigureOptions& options = {});

}  // namespace hullsvm
