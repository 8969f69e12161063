// Figures of the Minkowski difference, of the path in mu, and of an algorithm's steps.

#include "figure/study_figures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/training_set.hpp"
#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "figure/solids.hpp"
#include "format/words.hpp"
#include "hullsvm/hull.hpp"
#include "hullsvm/names.hpp"
#include "support/fail.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

double root(const Rational& square) { return std::sqrt(to_double(square)); }

/// The hulls, with a frame for each phase: 2 k shows step k, and 2 k + 1 what the next one chooses.
class StepsFigure {
 public:
  StepsFigure(const Dataset& data, const TraceComparison& comparison)
      : data_(data),
        options_(comparison.options),
        trace_(comparison.traces.front()),
        set_(data, options_),
        view_(column_view(data, column_units(data, set_.scaling()))) {}

  Drawing draw(const FigureOptions& options) {
    const std::vector<Cloud> clouds = weighted_clouds(set_, view_);
    view_.setup.title = describe(options_.algorithm);
    view_.setup.window = window_for(view_, clouds, options);
    Chart chart(view_.setup, options);
    draw_outlines(chart, clouds, mu());
    draw_rows(chart, clouds);
    chart.legend(palette::pair, "the pair so far");
    chart.legend(palette::margin, "the slab across it");
    chart.legend(Marker::diamond, choice, "chosen next");
    for (const std::size_t phase : options.frames) {
      chart.begin_frame();
      draw_phase(chart, clouds, std::min(phase, 2 * (trace_.steps.size() - 1)));
    }
    return std::move(chart).finish();
  }

 private:
  static constexpr Paint choice{.stroke = palette::ink, .width = 2.2};

  std::optional<double> mu() const {
    if (const auto* given = std::get_if<MuMargin>(&options_.margin)) return given->mu.value();
    const auto* nu = std::get_if<NuMargin>(&options_.margin);
    if (nu == nullptr) return std::nullopt;
    return 2 / (nu->nu.value() * (set_.class_total<double>(0) + set_.class_total<double>(1)));
  }

  /// Each class's weighted sum of these rows; empty for a class that has none of them.
  std::array<std::optional<Vec>, 2> points_of(const std::vector<TracedRow>& rows) const {
    std::array<std::optional<Vec>, 2> points;
    for (const auto& [row, weight] : rows) {
      auto& point = points[side_of(set_.signs()[*set_.find_row(row)])];
      point = point.value_or(Vec()) + to_double(weight) * view_.flat(data_.features.row(row));
    }
    return points;
  }

  void draw_phase(Chart& chart, const std::vector<Cloud>& clouds, std::size_t phase) const {
    const TraceStep& step = trace_.steps[phase / 2];
    const auto pair = points_of(step.weights);
    const double aspect = *view_.setup.aspect;
    const Vec z = *pair[1] - *pair[0];
    const Vec normal{z.x, z.y / (aspect * aspect)};
    if (step.upper_squared > 0) draw_strip(chart, normal, facing_points(clouds, normal, mu()));
    if (phase % 2 == 1) {
      const TraceStep& next = trace_.steps[phase / 2 + 1];
      const auto toward = points_of(next.toward);
      const auto from = options_.algorithm == Algorithm::mdm ? points_of(next.away) : pair;
      for (std::size_t side = 0; side < 2; ++side) {
        if (!toward[side]) continue;
        chart.arrow(*from[side], *toward[side], choice);
        chart.dots(std::vector{*toward[side]}, Marker::diamond, 10, choice);
      }
    }
    draw_pair(chart, *pair[1], *pair[0]);
    chart.note(phase % 2 == 1
                   ? fmt::format("Step {}: choose", phase / 2 + 1)
                   : fmt::format("{}: {:.4g} ≤ distance ≤ {:.4g}",
                                 phase == 0 ? "Start" : fmt::format("Step {}", phase / 2),
                                 root(step.lower_squared), root(step.upper_squared)));
  }

  const Dataset& data_;
  const TrainOptions& options_;
  const Trace& trace_;
  TrainingSet set_;
  View view_;
};

/// The vertices of the Minkowski difference as one class, and the origin as the other.
Dataset difference_rows(const Dataset& data, const std::optional<Number>& mu) {
  std::vector<std::vector<double>> rows;
  for (const auto& vertex : minkowski_difference(data, mu).vertices) {
    auto& row = rows.emplace_back();
    for (const Rational& value : vertex) row.push_back(to_double(value));
  }
  std::vector<std::string> labels(rows.size(), "b");
  rows.emplace_back(data.features.columns());
  labels.emplace_back("a");
  Dataset both = make_dataset(Matrix::from_rows(rows), labels);
  both.classes = {"origin", fmt::format("{} minus {}", data.classes[1], data.classes[0])};
  both.schema = data.schema;
  return both;
}

}  // namespace

Figure draw_difference(const Dataset& data, const std::optional<Number>& mu,
                       const FigureOptions& options) {
  const Dataset both = difference_rows(data, mu);
  const Fit fit = train(both);
  const bool apart = fit.status == Status::optimal;
  const std::vector<double> units = column_units(both, {});
  View view = units.size() == 3 ? angled_view(both, units, fit.solution.w, options)
                                : column_view(both, units);
  view.setup.title = "Minkowski difference";
  view.setup.subtitle =
      apart ? fmt::format("its point z = p − q nearest the origin is {:.4g} away", fit.bounds.upper)
            : "it holds the origin, so the hulls overlap";
  std::vector<Cloud> clouds =
      clouds_of(both, [&](Index row) { return view.place(both.features.row(row)); });
  const auto stage =
      units.size() == 3 ? std::optional<Stage>(std::in_place, both, view) : std::nullopt;
  view.setup.window = stage ? stage->window() : window_for(view, clouds, {});
  const Vec origin = clouds[0].flat_points()[0];
  clouds.erase(clouds.begin());
  clouds[0].style = 3;

  Chart chart(view.setup, options);
  if (stage) {
    stage->draw_box(chart);
    stage->draw_solids(chart, clouds, {}, {}, 0);
  } else {
    draw_outlines(chart, clouds, {});
  }
  draw_rows(chart, clouds);
  chart.dots(std::vector{origin}, Marker::circle, 5, {.fill = palette::ink});
  chart.label(origin, "0", palette::ink);
  if (apart) {
    const Vec z = view.flat({fit.solution.positive_point});
    chart.arrow(origin, z, palette::pair);
    chart.label(z, "z", palette::accent, 22);
  }
  return Figure(std::move(chart).finish());
}

Figure draw(const MuPath& path, const FigureOptions& options) {
  if (path.breakpoints.empty()) fail("the path was stopped before it had anything to draw.");
  Polygon corners;
  Polygon curve;
  const std::size_t pieces = 1 + 300 / path.breakpoints.size();
  for (std::size_t k = 0; k < path.breakpoints.size(); ++k) {
    const Breakpoint& point = path.breakpoints[k];
    for (std::size_t i = 1; k > 0 && !point.z.empty() && i < pieces; ++i) {
      const Rational mu =
          point.mu - (point.mu - path.breakpoints[k - 1].mu) * Rational(pieces - i, pieces);
      const auto z = path.z_at(mu);
      curve.push_back(
          {to_double(mu), root(std::inner_product(z.begin(), z.end(), z.begin(), Rational()))});
    }
    corners.push_back({to_double(point.mu), root(point.distance_squared)});
    curve.push_back(corners.back());
  }
  Polygon extent = curve;
  extent.push_back({corners[0].x, 0});
  Chart chart({.title = "The path in μ",
               .subtitle = count_of(corners.size(), "breakpoint"),
               .x = {"μ, the cap on each weight"},
               .y = {"distance between the reduced hulls"},
               .window = window_around(extent),
               .aspect = {},
               .shape = 0.55},
              options);
  chart.line(curve, palette::pair);
  if (corners.size() <= 200) {
    const Paint dot{.fill = palette::white, .stroke = palette::accent, .width = 1.6};
    chart.dots(corners, Marker::circle, 4, dot);
    chart.legend(Marker::circle, dot, "breakpoint");
  }
  if (path.first_contact) {
    chart.label(corners.back(), "first contact, μ = " + brief(*path.first_contact), palette::ink,
                16);
  }
  return Figure(std::move(chart).finish());
}

Drawing bounds_chart(const TraceComparison& comparison, const FigureOptions& options,
                     double shape) {
  const bool compares = comparison.traces.size() > 1;
  std::vector<std::array<Polygon, 2>> curves;
  Polygon all{{0, 0}, {1, 0}};
  for (const Trace& trace : comparison.traces) {
    auto& [lower, upper] = curves.emplace_back();
    for (std::size_t k = 0; k < trace.steps.size(); ++k) {
      lower.push_back({real(k), root(trace.steps[k].lower_squared)});
      upper.push_back({real(k), root(trace.steps[k].upper_squared)});
    }
    all.insert(all.end(), upper.begin(), upper.end());
  }
  ChartSetup setup{.x = {.name = "step", .is_whole = true},
                   .y = {"distance"},
                   .window = window_around(all),
                   .aspect = {},
                   .shape = shape};
  if (options.frames.empty()) {
    setup.title = describe(comparison.options.algorithm) + ": bounds on the distance";
  }
  Chart chart(setup, options);
  if (comparison.distance_squared) {
    chart.straight({0, 1}, {0, root(*comparison.distance_squared)}, palette::margin);
    chart.legend(palette::margin, "true distance");
  }
  for (std::size_t k = 0; k < curves.size(); ++k) {
    for (const std::size_t bound : {1U, 0U}) {
      const Colour colour = compares     ? palette::of_class(k)
                            : bound == 1 ? palette::accent
                                         : palette::of_class(3);
      const Paint paint{.stroke = colour, .width = 2.2 + 1.4 * real(curves.size() - 1 - k)};
      chart.line(curves[k][bound], paint);
      if (curves[k][bound].size() <= 40) {
        chart.dots(curves[k][bound], bound == 1 ? Marker::circle : Marker::square, 3.5,
                   {.fill = colour});
      }
      chart.legend(paint, compares     ? name_of(comparison.traces[k].arithmetic)
                          : bound == 1 ? "upper bound"
                                       : "lower bound");
    }
  }
  for (std::size_t k = 0; k < options.frames.size(); ++k) {
    chart.begin_frame();
    const std::size_t step = std::min(options.frames[k] / 2, curves[0][0].size() - 1);
    chart.dots(std::vector{curves[0][0][step], curves[0][1][step]}, Marker::circle, 8,
               palette::ring);
  }
  return std::move(chart).finish();
}

std::optional<Drawing> steps_drawing(const Dataset& data, const TraceComparison& comparison,
                                     const FigureOptions& options) {
  const bool has_picture = comparison.traces.size() == 1 && is_linear(comparison.options.kernel) &&
                           data.features.columns() == 2 &&
                           !std::holds_alternative<SoftMargin>(comparison.options.margin);
  return has_picture ? std::optional(StepsFigure(data, comparison).draw(options)) : std::nullopt;
}

Figure draw(const Dataset& data, const TraceComparison& comparison, const FigureOptions& given) {
  constexpr std::size_t most_animated_steps = 15;
  FigureOptions options = given;
  const std::size_t steps = std::min(most_animated_steps, comparison.traces[0].steps.size() - 1);
  for (std::size_t phase = 0; given.frames.empty() && phase <= 2 * steps; ++phase) {
    options.frames.push_back(phase);
  }
  const auto hulls = steps_drawing(data, comparison, options);
  return Figure(hulls ? stacked(*hulls, bounds_chart(comparison, options, 0.3))
                      : bounds_chart(comparison, given, 0.55));
}

}  // namespace hullsvm
