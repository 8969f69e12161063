#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "format/words.hpp"

namespace hullsvm {
namespace {

Polygon raised(Polygon curve, double height) {
  for (Vec& point : curve) point.y += height;
  return curve;
}

void draw_tube(Chart& chart, const Polygon& curve, double epsilon) {
  const Polygon upper = raised(curve, epsilon);
  const Polygon lower = raised(curve, -epsilon);
  const Window window = chart.window();
  Polygon band = upper;
  band.insert(band.end(), lower.rbegin(), lower.rend());
  for (Vec& point : band) point.y = std::clamp(point.y, window.bottom, window.top);
  chart.region({band}, palette::slab_fill);
  chart.line(upper, palette::margin);
  chart.line(lower, palette::margin);
  chart.line(curve, palette::boundary);
}

}  // namespace

/// With more than one column, the predicted target runs across, so that the tube is straight.
Drawing draw_regression(const Dataset& data, const Fit& fit, const FigureOptions& options) {
  const bool has_curve = shows_columns(data, fit, 1) || !fit.model;
  const auto values = has_curve ? std::vector<double>() : fit.model->decision_values(data);
  const auto place = [&](Index row) {
    return Vec{has_curve ? data.features.row(row).at(0) : values[row], data.targets[row]};
  };
  const std::vector<Cloud> clouds{cloud_of_all(data, place)};
  const std::string target = data.schema.label_name.empty() ? "target" : data.schema.label_name;
  ChartSetup setup{.x = {has_curve ? data.schema.feature_name(0) : "predicted " + target},
                   .y = {target},
                   .window = options.window.value_or(window_around(flat_points(clouds))),
                   .aspect = std::nullopt,
                   .shape = 0.62};
  std::tie(setup.title, setup.subtitle) = headline_of(fit);

  Chart chart(setup, options);
  if (fit.model) {
    const Window window = chart.window();
    draw_tube(chart, has_curve ? curve_of(*fit.model, window) : diagonal_of(window),
              *fit.solution.epsilon);
  }
  draw_rows(chart, clouds);
  if (fit.model) {
    chart.legend(palette::boundary, has_curve ? "fit" : "no error");
    chart.legend(palette::margin, "tube");
  }
  draw_support(chart, fit.solution.support, place);
  return std::move(chart).finish();
}

}  // namespace hullsvm
