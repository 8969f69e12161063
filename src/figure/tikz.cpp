#include <fmt/format.h>

#include <array>

#include "figure/drawing.hpp"
#include "format/latex.hpp"

namespace hullsvm {
namespace {

/// A figure of the default width then fits the text of an article.
constexpr double points_per_pixel = 0.45;

std::string colour(Colour value) {
  return fmt::format("{{rgb,255:red,{};green,{};blue,{}}}", value >> 16, (value >> 8) & 0xFF,
                     value & 0xFF);
}

std::string options(const Paint& paint) {
  std::string text = fmt::format("line width={:.2f}pt", paint.width * points_per_pixel);
  if (paint.fill) {
    text += fmt::format(",fill={},fill opacity={:.3g}", colour(*paint.fill), paint.opacity);
  }
  if (paint.stroke) text += ",draw=" + colour(*paint.stroke);
  return paint.dashed ? text + ",dashed" : text;
}

std::string point(Vec at) { return fmt::format("({:.1f},{:.1f})", at.x, at.y); }

std::string outline_text(const Polygon& points, Vec offset, bool closed) {
  std::string text;
  for (std::size_t k = 0; k < points.size(); ++k) {
    text += (k == 0 ? "\n  " : k % 8 == 0 ? "\n  --" : "--") + point(points[k] + offset);
  }
  return closed && !points.empty() ? text + "--cycle" : text;
}

std::string command(const Path& path) {
  std::string text = "\\path[even odd rule," + options(path.paint) + "]";
  for (const Polygon& part : path.parts) text += outline_text(part, {}, path.closed);
  return text + ";\n";
}

std::string command(const Dots& dots) {
  constexpr std::size_t dots_per_path = 50;  // TikZ takes quadratic time over one path.
  const Polygon corners = outline(dots.marker, dots.radius);
  std::string text;
  for (std::size_t k = 0; k < dots.centres.size(); ++k) {
    if (k % dots_per_path == 0) text += "\\path[" + options(dots.paint) + "]";
    text += corners.empty() ? fmt::format("\n  {} circle ({:.2f}pt)", point(dots.centres[k]),
                                          dots.radius * points_per_pixel)
                            : outline_text(corners, dots.centres[k], true);
    if ((k + 1) % dots_per_path == 0 || k + 1 == dots.centres.size()) text += ";\n";
  }
  return text;
}

std::string command(const Label& label) {
  constexpr std::array anchors{"base west", "base", "base east"};
  return fmt::format(
      "\\node[anchor={0},text={1},font=\\sffamily{2}\\fontsize{{{3:.1f}}}{{{3:.1f}}}\\selectfont{4}"
      "{5}] at {6} {{{7}}};\n",
      anchors.at(static_cast<std::size_t>(label.anchor)), colour(label.colour),
      label.bold ? "\\bfseries" : "", label.size * points_per_pixel,
      label.upright ? "" : ",rotate=90",
      label.halo ? ",fill=white,fill opacity=0.7,text opacity=1" : "", point(label.at),
      latex_text(label.text));
}

}  // namespace

std::string to_tikz(const Drawing& drawing) {
  return fmt::format(
      R"(% Compile this file, or \input it in a document that loads tikz.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\hullsvmend{{}}\else
  \documentclass{{article}}
  \usepackage[paperwidth={0:.0f}pt,paperheight={1:.0f}pt,margin=0pt]{{geometry}}
  \usepackage{{tikz}}
  \begin{{document}}\pagestyle{{empty}}\noindent\def\hullsvmend{{\end{{document}}}}%
\fi
{2}{3}\hullsvmend
)",
      drawing.size.x * points_per_pixel + 2, drawing.size.y * points_per_pixel + 2,
      latex_character_macro, tikz_picture(drawing));
}

std::string tikz_picture(const Drawing& drawing) {
  std::string text = fmt::format(
      "\\begin{{tikzpicture}}[x={0}pt,y=-{0}pt,inner sep=0pt,line join=round,line cap=round]\n"
      "\\useasboundingbox (0,0) rectangle {1};\n",
      points_per_pixel, point(drawing.size));
  const auto add = [&](const std::vector<Shape>& shapes) {
    for (const Shape& shape : shapes) {
      text += std::visit([](const auto& s) { return command(s); }, shape);
    }
  };
  add(drawing.shapes);
  if (!drawing.frames.empty()) add(drawing.frames.back());
  return text + "\\end{tikzpicture}%\n";
}

}  // namespace hullsvm
