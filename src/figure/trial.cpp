#include "hullsvm/trial.hpp"

#include <fmt/format.h>

#include <numbers>

#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "support/fail.hpp"

namespace hullsvm {
namespace {

Vec point_of(const std::vector<double>& values) { return {values[0], values[1]}; }

class Attempt {
 public:
  Attempt(const Dataset& data, const FigureOptions& options) : data_(data), options_(options) {
    if (data.features.columns() != 2) fail("this needs points in the plane.");
    view_ = column_view(data, column_units(data, {}));
    clouds_ = weighted_clouds(TrainingSet(data, {}), view_);
  }

  const std::vector<Cloud>& clouds() const { return clouds_; }

  /// Each class's row that is farthest toward the other along the normal.
  std::array<Vec, 2> edges(Vec normal) const { return facing_points(clouds_, normal, {}); }

  Chart chart(std::string title, std::string subtitle) {
    view_.setup.title = std::move(title);
    view_.setup.subtitle = std::move(subtitle);
    view_.setup.window = window_for(view_, clouds_, options_);
    return {view_.setup, options_};
  }

  std::optional<Solution<double>> optimum(bool reveal) const {
    const Fit fit = reveal ? train(data_) : Fit();
    return fit.status == Status::optimal ? std::optional(fit.solution) : std::nullopt;
  }

 private:
  const Dataset& data_;
  const FigureOptions& options_;
  View view_;
  std::vector<Cloud> clouds_;
};

}  // namespace

Trial try_line(const Dataset& data, const std::array<double, 2>& a, const std::array<double, 2>& b,
               bool reveal, const FigureOptions& options) {
  const Vec from{a[0], a[1]};
  const Vec to{b[0], b[1]};
  if (from == to) fail("a line needs two different points.");
  Attempt attempt(data, options);
  const Vec normal = 1 / length(to - from) * perpendicular(to - from);
  double half = 0;
  for (const Vec side : {normal, -1 * normal}) {
    const auto [negative, positive] = attempt.edges(side);
    half = std::max(half, std::min(dot(side, positive - from), dot(side, from - negative)));
  }
  Chart chart =
      attempt.chart("Guess the widest slab", half > 0 ? fmt::format("width {:.4g}", 2 * half)
                                                      : "this line does not separate the classes");
  if (half > 0) draw_strip(chart, normal, {from - half * normal, from + half * normal});
  chart.straight(normal, from, palette::boundary);
  draw_rows(chart, attempt.clouds());
  chart.legend(palette::boundary, "your line");
  if (const auto best = attempt.optimum(reveal)) {
    chart.straight(point_of(best->w),
                   0.5 * (point_of(best->positive_point) + point_of(best->negative_point)),
                   palette::pair);
    chart.legend(palette::pair, "the best line");
  }
  chart.dots(std::vector{from, to}, Marker::square, 9,
             {.fill = palette::white, .stroke = palette::ink, .width = 2.4});
  return {2 * half, Figure(std::move(chart).finish())};
}

Trial try_direction(const Dataset& data, double degrees, bool reveal,
                    const FigureOptions& options) {
  const double angle = degrees * std::numbers::pi / 180;
  const Vec normal{std::cos(angle), std::sin(angle)};
  Attempt attempt(data, options);
  const auto edges = attempt.edges(normal);
  const double width = std::max(0.0, dot(normal, edges[1] - edges[0]));
  Chart chart = attempt.chart("No slab is wider than any pair is long",
                              width > 0 ? fmt::format("width {:.4g} across this direction", width)
                                        : "no slab lies across this direction");
  draw_strip(chart, normal, edges);
  draw_outlines(chart, attempt.clouds(), {});
  draw_rows(chart, attempt.clouds());
  const Paint pointer{.stroke = palette::ink, .width = 2.2};
  chart.arrow(edges[0], edges[0] + std::max(width, 40 / chart.frame().scale.x) * normal, pointer);
  chart.legend(pointer, "direction");
  if (const auto best = attempt.optimum(reveal)) {
    draw_pair(chart, point_of(best->positive_point), point_of(best->negative_point));
  }
  return {width, Figure(std::move(chart).finish())};
}

}  // namespace hullsvm
