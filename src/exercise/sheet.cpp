#include <fmt/ranges.h>

#include "figure/drawing.hpp"
#include "format/latex.hpp"
#include "format/words.hpp"
#include "format/xml.hpp"
#include "hullsvm/exercise.hpp"
#include "hullsvm/figure.hpp"
#include "hullsvm/names.hpp"

namespace hullsvm {
namespace {

std::string points_of(const Dataset& data, Index label) {
  std::vector<std::string> points;
  for (std::size_t i = 0; i < data.rows(); ++i) {
    if (data.labels[i] == label) points.push_back(shown(data.features.row(i).values));
  }
  return fmt::format("{}", fmt::join(points, ", "));
}

std::string question(ExerciseKind kind) {
  if (kind == ExerciseKind::overlap) {
    return "Show that no line separates the classes: give a point p that lies in both convex "
           "hulls.";
  }
  return fmt::format(
      "{}Find a nearest pair, with p in the positive hull and q in the negative one, and its "
      "squared "
      "distance. Then find w and b such that w·x + b is 1 at p and -1 at q, with w along p - q.",
      kind == ExerciseKind::reduced ? "Reduce each convex hull to weights of at most 1/2. "
                                    : "Draw each class's convex hull. ");
}

std::string combination(const Exercise& exercise, Index label) {
  std::vector<std::string> terms;
  for (const auto& support : exercise.fit.exact->support) {
    if (exercise.data.labels[support.row] != label) continue;
    terms.push_back(shown(support.weight) + " " +
                    shown(exercise.data.features.row(support.row).values));
  }
  return fmt::format("{}", fmt::join(terms, " + "));
}

std::vector<std::string> paragraphs(const Exercise& exercise, bool with_solution) {
  std::vector<std::string> text{"Negative: " + points_of(exercise.data, 0) + ".",
                                "Positive: " + points_of(exercise.data, 1) + ".",
                                question(exercise.kind)};
  if (!with_solution) return text;
  const Solution<Rational>& s = *exercise.fit.exact;
  const std::string p = fmt::format("Solution: p = {} = {}", shown(std::span(s.positive_point)),
                                    combination(exercise, 1));
  if (exercise.kind == ExerciseKind::overlap) {
    text.push_back(fmt::format("{} = {}. Any common point is right.", p, combination(exercise, 0)));
    return text;
  }
  text.push_back(fmt::format("{}, and q = {} = {}.", p, shown(std::span(s.negative_point)),
                             combination(exercise, 0)));
  text.push_back(fmt::format(
      "The squared distance is {}, so w = 2 (p - q) / ({}) = {}, and b = -w·(p + q)/2 = {}.",
      shown(s.distance_squared), shown(s.distance_squared), shown(std::span(s.w)), shown(*s.b)));
  return text;
}

std::string section(const Exercise& exercise, SheetFormat format, bool with_solution) {
  const std::string title =
      fmt::format("Exercise: {}, seed {}", name_of(exercise.kind), exercise.seed);
  std::vector<std::string> text = paragraphs(exercise, with_solution);
  if (format == SheetFormat::text) return fmt::format("{}\n\n{}\n\n", title, fmt::join(text, "\n"));

  const FigureOptions options{
      .width = 620, .window = Window{-0.5, 8.5, -0.5, 8.5}, .titled = false};
  const Figure figure = with_solution ? draw(exercise.data, exercise.fit, options)
                                      : draw_points(exercise.data, options);
  for (std::string& line : text) {
    line = format == SheetFormat::html ? xml_text(line) : latex_text(line);
  }
  if (format == SheetFormat::html) {
    return fmt::format("<section>\n<h2>{}</h2>\n<p>{}</p>\n{}</section>\n", title,
                       fmt::join(text, "</p>\n<p>"), figure.svg());
  }
  return fmt::format("\\section*{{{}}}\n{}\n\n\\begin{{center}}\n{}\\end{{center}}\n\\clearpage\n",
                     title, fmt::join(text, "\n\n"), tikz_picture(figure.drawing()));
}

}  // namespace

std::string exercise_sheet(const std::vector<Exercise>& exercises, SheetFormat format,
                           bool with_solutions) {
  std::string body;
  for (const Exercise& exercise : exercises) body += section(exercise, format, with_solutions);
  if (format == SheetFormat::text) return body;
  if (format == SheetFormat::latex) {
    return fmt::format(
        "\\documentclass{{article}}\n\\usepackage{{tikz}}\n{}\\setlength{{\\parindent}}{{0pt}}\n"
        "\\setlength{{\\parskip}}{{6pt}}\n\\begin{{document}}\n{}\\end{{document}}\n",
        latex_character_macro, body);
  }
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n<style>"
      "body{{font:17px/1.4 sans-serif;max-width:40em;margin:auto}}section{{break-after:page}}"
      "svg{{max-width:100%;height:auto}}</style>\n{}</html>\n",
      with_solutions ? "Solutions" : "Exercises", body);
}

}  // namespace hullsvm
