#include <fmt/format.h>

#include "figure/chart.hpp"
#include "figure/palette.hpp"
#include "support/fail.hpp"
#include "support/numerals.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

namespace hullsvm {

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

}  // namespace hullsvm
