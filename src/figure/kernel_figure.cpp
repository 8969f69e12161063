// Feature space has no picture, and its nearest points have no place among the rows. These figures
// show the decision value instead.

#include <algorithm>

#include "data/training_set.hpp"
#include "figure/contours.hpp"
#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "format/words.hpp"

namespace hullsvm {
namespace {

void add_level_legend(Chart& chart) {
  chart.legend(palette::boundary, "boundary");
  chart.legend(palette::margin, "f = ±1");
}

void draw_contours(Chart& chart, const Model& model, const std::vector<Cloud>& clouds) {
  const double support = real(model.parts().coefficients.size());
  Grid grid(chart.window(), chart.frame(), std::clamp(1e9 / support, 2500.0, 7000.0));
  grid.set_values(model.decision_values(grid.points()));
  std::vector<Polygon> beyond_positive = grid.outlines(1);
  std::vector<Polygon> beyond_negative = grid.outlines(-1);
  std::vector<Polygon> slab = beyond_negative;
  slab.insert(slab.end(), beyond_positive.begin(), beyond_positive.end());
  beyond_negative.push_back(chart.corners());
  chart.region(std::move(beyond_negative),
               {.fill = palette::of_class(clouds[0].style), .opacity = 0.13});
  chart.region(std::move(beyond_positive),
               {.fill = palette::of_class(clouds[1].style), .opacity = 0.13});
  chart.region(std::move(slab), palette::slab_fill);
  for (const double level : {-1, 1, 0}) {
    for (const Polygon& line : grid.lines(level)) {
      chart.line(line, level == 0 ? palette::boundary : palette::margin);
    }
  }
}

void draw_curve(Chart& chart, const Model& model) {
  constexpr std::size_t samples = 400;
  const Window window = chart.window();
  std::vector<double> xs(samples);
  for (std::size_t k = 0; k < samples; ++k) {
    xs[k] = window.left + (window.right - window.left) * real(k) / real(samples - 1);
  }
  const std::vector<double> values = model.decision_values(Matrix::dense(samples, 1, xs));
  Polygon curve;
  for (std::size_t k = 0; k < samples; ++k) curve.push_back({xs[k], values[k]});
  chart.line(curve, {.stroke = palette::accent, .width = 2});
}

}  // namespace

Drawing draw_kernel_fit(const Dataset& data, const Fit& fit, const FigureOptions& options) {
  const std::vector<double> units = column_units(data, TrainingSet(data, fit.options).scaling());
  const bool has_columns =
      units.size() <= 2 && !std::holds_alternative<Precomputed>(fit.options.kernel);
  const bool has_contours = has_columns && units.size() == 2;
  View view = has_columns ? column_view(data, units) : projected_view(data, units, {}, 0);
  std::vector<double> values;
  if (fit.model && !has_contours) {
    values = fit.model->decision_values(data);
    view.setup.aspect.reset();
    view.setup.shape = 0.62;
    view.setup.y = {has_columns ? "decision value" : view.setup.x.name};
    if (!has_columns) view.setup.x.name = "decision value";
  }
  const auto place = [&](Index row) {
    const Vec point = view.flat(data.features.row(row));
    if (values.empty()) return point;
    return has_columns ? Vec{point.x, values[row]} : Vec{values[row], point.x};
  };
  const std::vector<Cloud> clouds = clouds_of(data, [&](Index row) {
    return Triple{place(row).x, place(row).y, 0};
  });
  view.setup.window =
      values.empty() ? window_for(view, clouds, options) : window_around(flat_points(clouds));
  std::tie(view.setup.title, view.setup.subtitle) = headline_of(fit);

  Chart chart(view.setup, options);
  if (fit.model && has_contours) {
    draw_contours(chart, *fit.model, clouds);
  } else if (fit.model) {
    const Vec normal = has_columns ? Vec{0, 1} : Vec{1, 0};
    draw_slab(chart, normal, {});
    draw_slab_lines(chart, normal, {});
    if (has_columns) draw_curve(chart, *fit.model);
  }
  draw_rows(chart, clouds);
  if (fit.model) add_level_legend(chart);
  draw_support(chart, fit.solution.support, place);
  return std::move(chart).finish();
}

}  // namespace hullsvm
