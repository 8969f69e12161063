#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Shapes in pixels, with y pointing down. SVG and TikZ are both written from these.
namespace hullsvm {

struct Vec {
  double x = 0;
  double y = 0;

  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec operator*(double factor, Vec a) { return {factor * a.x, factor * a.y}; }
  bool operator==(const Vec&) const = default;
};

inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec a) { return std::hypot(a.x, a.y); }
inline Vec perpendicular(Vec a) { return {-a.y, a.x}; }

using Polygon = std::vector<Vec>;
/// As 0xRRGGBB.
using Colour = std::uint32_t;

struct Paint {
  std::optional<Colour> fill{};
  double opacity = 1;  ///< Of the fill.
  std::optional<Colour> stroke{};
  double width = 1;
  bool dashed = false;
};

/// Closed parts are filled by the even-odd rule.
struct Path {
  std::vector<Polygon> parts;
  bool closed = false;
  Paint paint;
};

enum class Marker { circle, triangle, square, diamond, down_triangle };

struct Dots {
  Marker marker = Marker::circle;
  std::vector<Vec> centres;
  double radius = 5;
  Paint paint;
};

/// The corners of a marker around the origin; empty for a circle.
Polygon outline(Marker marker, double radius);

enum class Anchor { start, middle, end };

struct Label {
  Vec at;  ///< On the baseline.
  std::string text;
  double size = 16;
  Anchor anchor = Anchor::start;
  Colour colour = 0x222222;
  bool bold = false;
  bool upright = true;  ///< If not, it reads upward.
  bool halo = false;    ///< A white edge, for text over other shapes.
};

/// An estimate that errs on the wide side.
double text_width(const std::string& text, double size);

using Shape = std::variant<Path, Dots, Label>;

/// The map from data to pixels of a chart.
struct Frame {
  Vec origin;       ///< The data at the lower left corner.
  Vec corner;       ///< That corner in pixels.
  Vec scale{1, 1};  ///< Pixels per unit.

  Vec at(Vec data) const {
    return {corner.x + (data.x - origin.x) * scale.x, corner.y - (data.y - origin.y) * scale.y};
  }
  Vec data_at(Vec pixel) const {
    return {origin.x + (pixel.x - corner.x) / scale.x, origin.y + (corner.y - pixel.y) / scale.y};
  }
};

struct Drawing {
  Vec size;
  std::string description;
  std::vector<Shape> shapes;
  /// An animation shows these over the shapes in turn. A still picture shows the last.
  std::vector<std::vector<Shape>> frames;
  Frame frame;
  std::optional<Vec> angles;  ///< The azimuth and the elevation of a view of three columns.
};

/// The second drawing below the first.
Drawing stacked(Drawing upper, const Drawing& lower);

std::string to_svg(const Drawing& drawing);
std::string to_tikz(const Drawing& drawing);
/// The environment alone, for a document that has latex_character_macro.
std::string tikz_picture(const Drawing& drawing);

}  // namespace hullsvm
