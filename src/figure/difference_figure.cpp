#include <fmt/format.h>

#include "figure/fit_figure.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "figure/solids.hpp"
#include "format/words.hpp"
#include "hullsvm/hull.hpp"
#include "support/fail.hpp"
#include "support/numerals.hpp"

namespace hullsvm {
namespace {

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

}  // namespace hullsvm
