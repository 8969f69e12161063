#include "figure/marks.hpp"

#include <algorithm>
#include <map>

#include "figure/palette.hpp"

namespace hullsvm {
namespace {

Vec at_level(Vec normal, Vec through, double level) {
  const double norm = length(normal);
  return through + level / norm * ((1 / norm) * normal);
}

}  // namespace

void draw_support(Chart& chart, const std::vector<SupportRow<double>>& support,
                  const std::function<Vec(Index)>& place) {
  // More rings than this would hide the rows.
  constexpr std::size_t most = 400;
  if (support.empty() || support.size() > most) return;
  double heaviest = 0;
  for (const auto& row : support) heaviest = std::max(heaviest, row.weight);
  const bool crowded = support.size() > 16;
  const double least = crowded ? 5.5 : 8.5;
  const double largest = crowded ? 9 : 15;
  std::map<double, std::vector<Vec>> by_radius;
  for (const auto& row : support) {
    const double area = least * least + (largest * largest - least * least) * row.weight / heaviest;
    by_radius[std::round(2 * std::sqrt(area)) / 2].push_back(place(row.row));
  }
  Paint paint = palette::ring;
  if (crowded) paint.width = 0.8;
  for (const auto& [radius, centres] : by_radius) {
    chart.dots(centres, Marker::circle, radius, paint);
  }
  chart.legend(Marker::circle, palette::ring, "support, by weight");
}

void draw_pair(Chart& chart, Vec p, Vec q) {
  chart.line({p, q}, palette::pair);
  chart.dots(std::vector{p, q}, Marker::circle, 4.2,
             {.fill = palette::accent, .stroke = palette::white});
  chart.label(p, "p", palette::accent, 22);
  chart.label(q, "q", palette::accent, 22);
}

void draw_common_point(Chart& chart, Vec point) {
  chart.dots(std::vector{point}, Marker::diamond, 7,
             {.fill = palette::accent, .stroke = palette::white});
  chart.label(point, "common point", palette::accent, 18);
}

void draw_strip(Chart& chart, Vec normal, const std::array<Vec, 2>& edges) {
  chart.area(clip(clip(chart.corners(), normal, edges[0]), -1 * normal, edges[1]),
             palette::slab_fill);
  for (const Vec through : edges) chart.straight(normal, through, palette::margin);
}

void draw_slab(Chart& chart, Vec normal, Vec through) {
  const Polygon above = clip(chart.corners(), normal, at_level(normal, through, -1));
  chart.area(clip(above, -1 * normal, at_level(normal, through, 1)), palette::slab_fill);
}

void draw_slab_lines(Chart& chart, Vec normal, Vec through) {
  for (const double level : {-1, 1}) {
    chart.straight(normal, at_level(normal, through, level), palette::margin);
  }
  chart.straight(normal, through, palette::boundary);
}

}  // namespace hullsvm
