#include "figure/trace_figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "model/translate.hpp"
#include "support/fail.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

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
    return nu != nullptr ? std::optional(nu_of(set_, nu->nu.value())) : std::nullopt;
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

}  // namespace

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
