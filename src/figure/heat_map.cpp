#include <fmt/format.h>

#include <algorithm>

#include "figure/chart.hpp"
#include "figure/palette.hpp"
#include "format/words.hpp"
#include "support/numeric.hpp"

namespace hullsvm {
namespace {

/// From near white at 0 to the first class's blue at 1.
Colour shade(double depth) {
  Colour colour = 0;
  for (const int shift : {0, 8, 16}) {
    const double light = 0xF7F9FC >> shift & 0xFF;
    const double dark = palette::of_class(0) >> shift & 0xFF;
    colour |= static_cast<Colour>(light + depth * (dark - light)) << shift;
  }
  return colour;
}

Axis axis_of(std::string name, const std::vector<double>& values) {
  Axis axis{values.empty() ? "" : std::move(name), !values.empty()};
  for (const double value : values) axis.categories.push_back(grid_value(value));
  return axis;
}

}  // namespace

Figure draw(const Tuning& tuning, const FigureOptions& options) {
  const bool regresses = tuning.fit.options.task == Task::regress;
  const std::size_t columns = tuning.cs.size();
  const std::size_t rows = tuning.points.size() / columns;
  Chart chart({.title = score_name(tuning),
               .subtitle = "best: " + describe(tuning.points[tuning.best]),
               .x = axis_of("C", tuning.cs),
               .y = axis_of("γ", tuning.gammas),
               .window = {-0.5, real(columns) - 0.5, -0.5, real(rows) - 0.5},
               .aspect = std::nullopt,
               .shape = std::clamp(0.09 * real(rows), 0.15, 0.8)},
              options);
  const auto centre = [&](std::size_t k) {
    return Vec{real(k % columns), std::floor(real(k) / real(columns))};
  };
  const auto cell = [&](std::size_t k) {
    const Vec at = centre(k);
    return Polygon{at + Vec{-0.5, -0.5}, at + Vec{0.5, -0.5}, at + Vec{0.5, 0.5},
                   at + Vec{-0.5, 0.5}};
  };
  // Shades go by rank, since the scores that matter lie close together.
  std::vector<double> merits;
  for (const GridPoint& point : tuning.points) {
    if (point.score) merits.push_back(regresses ? -*point.score : *point.score);
  }
  std::sort(merits.begin(), merits.end());
  for (std::size_t k = 0; k < tuning.points.size(); ++k) {
    const auto& score = tuning.points[k].score;
    const double merit = !score ? -infinity : regresses ? -*score : *score;
    const auto rank = std::upper_bound(merits.begin(), merits.end(), merit) - merits.begin();
    const double depth = std::pow(static_cast<double>(rank) / real(merits.size()), 2);
    chart.area(cell(k), {.fill = score ? shade(depth) : 0xCCCCCC, .stroke = palette::white});
    const std::string text = score ? score_text(tuning, *score) : "slow";
    constexpr double size = 15;
    if (text_width(text, size) > chart.frame().scale.x || size > chart.frame().scale.y) continue;
    chart.text(centre(k), text, depth > 0.68 ? palette::white : palette::ink, size);
  }
  const Paint best{.stroke = palette::of_class(1), .width = 4};
  chart.area(cell(tuning.best), best);
  chart.legend({.fill = shade(1)}, "better");
  chart.legend({.fill = shade(0), .stroke = palette::grey}, "worse");
  chart.legend(best, "chosen");
  return Figure(std::move(chart).finish());
}

}  // namespace hullsvm
