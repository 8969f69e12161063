#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "hullsvm/path.hpp"
#include "hullsvm/trace.hpp"
#include "hullsvm/tune.hpp"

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
  double width = 760;              ///< In pixels. Text keeps its size.
  std::optional<Window> window{};  ///< Default: all the rows.
  bool titled = true;
  /// For three columns, in degrees. The default looks almost along the separating plane.
  std::optional<double> azimuth{};
  std::optional<double> elevation{};
  /// The phases of a trace to show: 2 k is the state after step k, and 2 k + 1 the next choice.
  std::vector<std::size_t> frames{};
};

/// The rows, their hulls and the classifier. More than three columns, or two with a kernel, are
/// seen with the decision value along the horizontal axis. Many classes are drawn with their
/// regions, and a regression with its tube.
Figure draw(const Dataset& data, const Fit& fit, const FigureOptions& options = {});

/// The heat map of the scores over C and gamma.
Figure draw(const Tuning& tuning, const FigureOptions& options = {});

/// The model as a network whose hidden layer has a unit for each support row. Throws Error if it
/// has too many units to show.
Figure draw_network(const Model& model, const FigureOptions& options = {});

/// The rows alone.
Figure draw_points(const Dataset& data, const FigureOptions& options = {});

/// The rows and each class's hull; with `mu`, the reduced hulls inside them.
Figure draw_hulls(const Dataset& data, std::optional<Number> mu = {},
                  const FigureOptions& options = {});

/// The Minkowski difference with its point nearest the origin.
Figure draw_difference(const Dataset& data, const std::optional<Number>& mu = {},
                       const FigureOptions& options = {});

/// The distance against mu, with the breakpoints.
Figure draw(const MuPath& path, const FigureOptions& options = {});

/// The chart of both bounds. For one trace of two columns with the linear kernel, an animation of
/// its first steps stands above that.
Figure draw(const Dataset& data, const TraceComparison& comparison,
            const FigureOptions& options = {});

}  // namespace hullsvm
