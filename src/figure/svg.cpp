#include <fmt/format.h>

#include <array>

#include "figure/drawing.hpp"
#include "format/xml.hpp"

namespace hullsvm {
namespace {

class SvgWriter {
 public:
  template <class... Args>
  void write(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Args>(args)...);
  }

  void write_all(const std::vector<Shape>& shapes) {
    for (const Shape& shape : shapes) std::visit(*this, shape);
  }

  void operator()(const Path& path) {
    write("<path d=\"");
    for (const Polygon& part : path.parts) write_outline(part, {}, path.closed);
    write("\" fill-rule=\"evenodd\"");
    finish(path.paint);
  }

  void operator()(const Dots& dots) {
    const Polygon corners = outline(dots.marker, dots.radius);
    const double r = dots.radius;
    write("<path d=\"");
    for (const Vec centre : dots.centres) {
      write_outline(corners, centre, true);
      if (!corners.empty()) continue;
      write("M{0:.1f} {1:.1f}a{2:.3g} {2:.3g} 0 1 0 {3:.3g} 0a{2:.3g} {2:.3g} 0 1 0 -{3:.3g} 0",
            centre.x - r, centre.y, r, 2 * r);
    }
    write("\"");
    finish(dots.paint);
  }

  void operator()(const Label& label) {
    constexpr std::array anchors{"start", "middle", "end"};
    const auto write_text = [&](const std::string& paint) {
      write(
          R"svg(<text transform="translate({:.1f} {:.1f}){}" font-size="{}" text-anchor="{}" {}{}>{}</text>)svg"
          "\n",
          label.at.x, label.at.y, label.upright ? "" : " rotate(-90)", label.size,
          anchors.at(static_cast<std::size_t>(label.anchor)), paint,
          label.bold ? " font-weight=\"bold\"" : "", xml_text(label.text));
    };
    if (label.halo) write_text(R"(fill="#fff" stroke="#fff" stroke-width="4")");
    write_text(fmt::format("fill=\"#{:06x}\"", label.colour));
  }

  std::string text() const { return fmt::to_string(text_); }

 private:
  void write_outline(const Polygon& points, Vec offset, bool closed) {
    for (std::size_t k = 0; k < points.size(); ++k) {
      write("{}{:.1f} {:.1f}", k == 0 ? 'M' : 'L', points[k].x + offset.x, points[k].y + offset.y);
    }
    if (closed && !points.empty()) write("z");
  }

  void finish(const Paint& paint) {
    write(" fill=\"{}\"", paint.fill ? fmt::format("#{:06x}", *paint.fill) : "none");
    if (paint.fill && paint.opacity < 1) write(" fill-opacity=\"{:.3g}\"", paint.opacity);
    if (paint.stroke) {
      write(R"( stroke="#{:06x}" stroke-width="{:.3g}")", *paint.stroke, paint.width);
    }
    write("{}/>\n", paint.dashed ? " stroke-dasharray=\"6 6\"" : "");
  }

  fmt::memory_buffer text_;
};

}  // namespace

std::string to_svg(const Drawing& drawing) {
  SvgWriter svg;
  svg.write(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" font-family="Helvetica, Arial, sans-serif" )"
      R"(stroke-linejoin="round" stroke-linecap="round">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="100%" height="100%" fill="#fff"/>)"
      "\n",
      drawing.size.x, drawing.size.y, xml_text(drawing.description));
  svg.write_all(drawing.shapes);
  const std::size_t count = drawing.frames.size();
  for (std::size_t k = 0; k < count; ++k) {
    // The last frame stays for three beats, and is the one that still viewers show.
    constexpr double beat = 0.9;
    const auto beats = static_cast<double>(count + 2);
    const bool last = k + 1 == count;
    svg.write("<g visibility=\"{}\">", last ? "visible" : "hidden");
    if (count > 1) {
      svg.write(
          R"(<animate attributeName="visibility" calcMode="discrete" dur="{:.1f}s" )"
          R"(repeatCount="indefinite" values="hidden;visible;hidden" keyTimes="0;{:.5f};{:.5f}"/>)",
          beat * beats, static_cast<double>(k) / beats,
          last ? 1 : static_cast<double>(k + 1) / beats);
    }
    svg.write_all(drawing.frames[k]);
    svg.write("</g>\n");
  }
  svg.write("</svg>\n");
  return svg.text();
}

}  // namespace hullsvm
