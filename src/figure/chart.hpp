#pragma once

#include <span>
#include <string>
#include <vector>

#include "figure/drawing.hpp"
#include "hullsvm/figure.hpp"

namespace hullsvm {

/// The smallest window that holds the points, with some room around them.
Window window_around(std::span<const Vec> points);

/// The part of a convex polygon where normal . (point - through) >= 0.
Polygon clip(const Polygon& polygon, Vec normal, Vec through);

struct Axis {
  std::string name{};
  bool has_ticks = true;
  bool is_logarithmic = false;  ///< Values are then given as powers of ten.
  bool is_whole = false;
  std::vector<std::string> categories{};  ///< Names for 0, 1, 2, ...
};

struct ChartSetup {
  std::string title{};
  std::string subtitle{};
  Axis x{};
  Axis y{};
  Window window{};
  /// How many units of y are as long as one of x. Empty if the axes are unrelated.
  std::optional<double> aspect = 1;
  double shape = 0.7;  ///< Height over width, where the aspect leaves that open.
  bool has_frame = true;
  std::optional<Vec> angles{};  ///< As in Drawing.
};

/// Axes with a title and a legend. Points are given in data units, and what is outside the window
/// is left out. Labels find a free place beside their points.
class Chart {
 public:
  Chart(ChartSetup setup, const FigureOptions& options);

  const Frame& frame() const { return drawing_.frame; }
  /// The window as it is shown, which may be wider than the one asked for.
  Window window() const;
  Polygon corners() const;

  /// A convex polygon, which may be a segment or a point.
  void area(const Polygon& points, const Paint& paint);
  /// Closed outlines that lie within the window.
  void region(std::vector<Polygon> outlines, const Paint& paint);
  void line(const Polygon& points, const Paint& paint);
  void arrow(Vec from, Vec to, const Paint& paint);
  /// The line normal . (point - through) = 0, across the window.
  void straight(Vec normal, Vec through, const Paint& paint);
  /// Dots that would hide each other in a crowd are thinned out.
  void dots(std::span<const Vec> centres, Marker marker, double radius, const Paint& paint);
  void label(Vec point, std::string text, Colour colour, double size = 20);
  /// Text just here, centred in height.
  void text(Vec point, std::string text, Colour colour, double size,
            Anchor anchor = Anchor::middle);
  /// Text in the top left corner of the window.
  void note(std::string text);

  void legend(Marker marker, const Paint& paint, std::string text);
  void legend(const Paint& paint, std::string text);

  /// What follows belongs to a new frame of an animation.
  void begin_frame();

  Drawing finish() &&;

 private:
  struct Entry {
    std::optional<Marker> marker;
    Paint paint;
    std::string text;
  };
  struct Obstacle {
    Vec centre;
    Vec half;
    double weight = 1;
  };

  void lay_out(const FigureOptions& options);
  void draw_axes();
  void draw_legend();
  void place_labels();
  void add(Shape shape);
  bool shows(Vec pixel) const;
  Polygon pixels(const Polygon& points) const;
  /// The part of a convex polygon that shows, in pixels.
  Polygon within_window(Polygon points) const;

  ChartSetup setup_;
  Drawing drawing_;
  Vec plot_;  // Its size in pixels.
  std::vector<Entry> legend_;
  std::vector<Obstacle> obstacles_;
  std::size_t lasting_obstacles_ = 0;
  std::vector<Label> unplaced_;
};

}  // namespace hullsvm
