#include "figure/drawing.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "hullsvm/figure.hpp"
#include "support/fail.hpp"
#include "support/overloaded.hpp"

namespace hullsvm {
namespace {

std::string extension_of(const std::filesystem::path& path) {
  return boost::to_lower_copy(path.extension().string());
}

Shape moved(Shape shape, Vec by) {
  const auto move_all = [&](Polygon& points) {
    for (Vec& point : points) point = point + by;
  };
  std::visit(
      Overloaded{[&](Path& path) { std::for_each(path.parts.begin(), path.parts.end(), move_all); },
                 [&](Dots& dots) { move_all(dots.centres); },
                 [&](Label& label) { label.at = label.at + by; }},
      shape);
  return shape;
}

}  // namespace

Polygon outline(Marker marker, double radius) {
  Polygon corners;
  if (marker == Marker::triangle) corners = {{0, -1.35}, {1.2, 0.75}, {-1.2, 0.75}};
  if (marker == Marker::down_triangle) corners = {{0, 1.35}, {1.2, -0.75}, {-1.2, -0.75}};
  if (marker == Marker::square) corners = {{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}};
  if (marker == Marker::diamond) corners = {{0, -1.25}, {1.25, 0}, {0, 1.25}, {-1.25, 0}};
  for (Vec& corner : corners) corner = radius * corner;
  return corners;
}

double text_width(const std::string& text, double size) {
  constexpr std::string_view narrow = " .,:;'|!ijlft()[]/-";
  double ems = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80) {
      ems += byte > 0xE2 ? 1 : byte >= 0xC0 ? 0.7 : 0;  // By the first byte of each character.
    } else {
      ems += narrow.find(c) != std::string_view::npos ? 0.33
             : c >= '@' && c <= 'Z'                   ? 0.74
             : c == 'm' || c == 'w'                   ? 0.86
                                                      : 0.58;
    }
  }
  return ems * size;
}

Drawing stacked(Drawing upper, const Drawing& lower) {
  const Vec down{0, upper.size.y};
  for (const Shape& shape : lower.shapes) upper.shapes.push_back(moved(shape, down));
  upper.frames.resize(std::max(upper.frames.size(), lower.frames.size()));
  for (std::size_t k = 0; k < lower.frames.size(); ++k) {
    for (const Shape& shape : lower.frames[k]) upper.frames[k].push_back(moved(shape, down));
  }
  upper.size = {std::max(upper.size.x, lower.size.x), upper.size.y + lower.size.y};
  upper.description += " " + lower.description;
  return upper;
}

Figure::Figure(Drawing drawing) : drawing_(std::make_shared<const Drawing>(std::move(drawing))) {}

std::string Figure::svg() const { return to_svg(*drawing_); }
std::string Figure::tikz() const { return to_tikz(*drawing_); }

std::string Figure::text_for(const std::filesystem::path& path) const {
  check_figure_path(path);
  return extension_of(path) == ".svg" ? svg() : tikz();
}

void check_figure_path(const std::filesystem::path& path) {
  if (extension_of(path) == ".svg" || extension_of(path) == ".tex") return;
  fail("cannot draw {}: a figure's name must end in .svg or .tex.", path.string());
}

}  // namespace hullsvm
