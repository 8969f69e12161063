// Many classes have a boundary for each pair. The figure shows who wins where.

#include <algorithm>

#include "data/class_pairs.hpp"
#include "figure/contours.hpp"
#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "format/words.hpp"

namespace hullsvm {
namespace {

/// For each class at each point: its worst value against another class, with the sign that says
/// whether it wins there.
std::vector<std::vector<double>> leads_at(const Model& model, const Matrix& points) {
  const std::size_t classes = model.parts().classes.size();
  const auto pairs = class_pairs(classes);
  const std::vector<double> values = model.pair_values(points);
  const std::vector<double> scores = model.decision_values(points);
  std::vector leads(classes, std::vector(points.rows(), infinity));
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t k = 0; k < pairs.size(); ++k) {
      const double value = values[i * pairs.size() + k];
      leads[pairs[k][0]][i] = std::min(leads[pairs[k][0]][i], -value);
      leads[pairs[k][1]][i] = std::min(leads[pairs[k][1]][i], value);
    }
    double& winner = leads[model.class_of({&scores[i * classes], classes})][i];
    winner = std::abs(winner);
  }
  return leads;
}

void draw_regions(Chart& chart, const Model& model, const std::vector<Cloud>& clouds,
                  bool is_line) {
  Grid grid(chart.window(), chart.frame(), std::clamp(4e9 / work_per_row(model), 2500.0, 30'000.0));
  Matrix points = grid.points();
  if (is_line) {
    std::vector<double> across(points.rows());
    for (std::size_t i = 0; i < across.size(); ++i) across[i] = points.row(i).at(0);
    points = Matrix::dense(points.rows(), 1, std::move(across));
  }
  auto leads = leads_at(model, points);
  for (std::size_t k = 0; k < leads.size(); ++k) {
    grid.set_values(std::move(leads[k]));
    chart.region(grid.outlines(0), {.fill = palette::of_class(clouds[k].style), .opacity = 0.13});
    for (const Polygon& line : grid.lines(0)) chart.line(line, palette::border);
  }
}

/// Each row with its largest weight in any pair.
std::vector<SupportRow<double>> all_support(const Dataset& data, const Fit& fit) {
  std::vector<SupportRow<double>> rows(data.rows());
  for (const Fit& pair : fit.pairs) {
    for (const auto& support : pair.solution.support) {
      if (support.weight > rows[support.row].weight) rows[support.row] = support;
    }
  }
  std::erase_if(rows, [](const auto& support) { return support.weight == 0; });
  return rows;
}

}  // namespace

Drawing draw_classes(const Dataset& data, const Fit& fit, const FigureOptions& options) {
  const std::vector<double> units = column_units(data, TrainingRows(data, fit.options).scaling());
  const bool has_columns = shows_columns(data, fit, 2);
  View view = has_columns ? column_view(data, units) : projected_view(data, units, {}, 0);
  const bool is_line = view.directions[1].empty();
  const std::vector<Cloud> clouds = clouds_in(data, view);
  view.setup.window = window_for(view, clouds, options);
  std::tie(view.setup.title, view.setup.subtitle) = headline_of(fit);

  Chart chart(view.setup, options);
  constexpr std::size_t most_regions = 30;
  const bool has_regions = fit.model && has_columns && clouds.size() <= most_regions;
  if (has_regions) draw_regions(chart, *fit.model, clouds, is_line);
  const bool has_hulls = std::holds_alternative<HardMargin>(fit.options.margin) &&
                         is_linear(fit.options.kernel) && !is_line;
  if (has_hulls) draw_outlines(chart, clouds, std::nullopt);
  draw_rows(chart, clouds);
  if (has_regions) chart.legend(palette::border, "boundary");
  draw_support(chart, all_support(data, fit), [&](Index row) { return place_in(data, view, row); });
  for (const Fit& pair : fit.pairs) {
    const Solution<double>& s = pair.solution;
    if (!has_hulls || s.positive_point.size() != units.size()) continue;
    const Vec p = view.flat({s.positive_point});
    if (pair.status == Status::overlap) {
      draw_common_point(chart, p);
    } else if (has_columns) {
      chart.line({p, view.flat({s.negative_point})}, palette::pair);
    }
  }
  return std::move(chart).finish();
}

}  // namespace hullsvm
