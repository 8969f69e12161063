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

void draw_contours(Chart& chart, const Model& model, const std::vector<Cloud>& clouds) {
  Grid grid(chart.window(), chart.frame(), std::clamp(1e9 / work_per_row(model), 2500.0, 7000.0));
  grid.set_values(model.decision_values(grid.points()));
  if (model.parts().task == Task::one_class) {
    chart.region(grid.outlines(0), {.fill = palette::of_class(0), .opacity = 0.13});
    for (const Polygon& line : grid.lines(0)) chart.line(line, palette::boundary);
    return;
  }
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

}  // namespace

Drawing draw_kernel_fit(const Dataset& data, const Fit& fit, const FigureOptions& options) {
  const std::vector<double> units = column_units(data, TrainingRows(data, fit.options).scaling());
  const bool has_columns = shows_columns(data, fit, 2);
  const bool has_margins = fit.options.task == Task::classify;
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
  const auto in_space = [&](Index row) { return Triple{place(row).x, place(row).y, 0}; };
  const auto clouds =
      has_margins ? clouds_of(data, in_space) : std::vector{cloud_of_all(data, place)};
  view.setup.window =
      values.empty() ? window_for(view, clouds, options) : window_around(flat_points(clouds));
  std::tie(view.setup.title, view.setup.subtitle) = headline_of(fit);

  Chart chart(view.setup, options);
  if (fit.model && has_contours) {
    draw_contours(chart, *fit.model, clouds);
  } else if (fit.model) {
    const Vec normal = has_columns ? Vec{0, 1} : Vec{1, 0};
    if (has_margins) {
      draw_slab(chart, normal, {});
      draw_slab_lines(chart, normal, {});
    } else {
      chart.straight(normal, {}, palette::boundary);
    }
    const Paint graph{.stroke = palette::accent, .width = 2};
    if (has_columns) chart.line(curve_of(*fit.model, chart.window()), graph);
  }
  draw_rows(chart, clouds);
  if (fit.model) chart.legend(palette::boundary, "boundary");
  if (fit.model && has_margins) chart.legend(palette::margin, "f = ±1");
  draw_support(chart, fit.solution.support, place);
  return std::move(chart).finish();
}

}  // namespace hullsvm
