#include "figure/fit_figure.hpp"

#include <fmt/format.h>

#include "data/training_set.hpp"
#include "figure/marks.hpp"
#include "figure/palette.hpp"
#include "figure/solids.hpp"
#include "format/words.hpp"

namespace hullsvm {
namespace {

/// A vector of the solution with every column.
std::vector<double> in_all_columns(const Dataset& data, const Solution<double>& solution,
                                   const std::vector<double>& values) {
  if (solution.columns.empty() || values.empty()) return values;
  std::vector<double> all(data.features.columns());
  for (std::size_t k = 0; k < values.size(); ++k) all[solution.columns[k]] = values[k];
  return all;
}

View view_for(const Dataset& data, const std::vector<double>& units, const std::vector<double>& w,
              double b, const FigureOptions& options) {
  if (units.size() <= 2) return column_view(data, units);
  return units.size() == 3 ? angled_view(data, units, w, options)
                           : projected_view(data, units, w, b);
}

void draw_intervals(Chart& chart, const std::vector<Cloud>& clouds, std::optional<double> mu) {
  for (const Cloud& cloud : clouds) {
    const Colour colour = palette::of_class(cloud.style);
    const auto bar = [&](std::optional<double> cap, const Paint& paint) {
      const double low = cloud.extreme_point({-1, 0, 0}, cap)[0];
      const double high = cloud.extreme_point({1, 0, 0}, cap)[0];
      const double y = cloud.points[0][1];
      chart.area({{low, y - 0.16}, {high, y - 0.16}, {high, y + 0.16}, {low, y + 0.16}}, paint);
    };
    if (mu) bar(std::nullopt, {.stroke = colour});
    bar(mu, {.fill = colour, .opacity = 0.2, .stroke = colour, .width = 2});
  }
}

void draw_flat_hulls(Chart& chart, const View& view, const std::vector<Cloud>& clouds,
                     std::optional<double> mu) {
  (view.directions[1].empty() ? draw_intervals : draw_outlines)(chart, clouds, mu);
}

void add_hull_legend(Chart& chart, bool reduced) {
  chart.legend({.fill = palette::grey, .opacity = 0.2, .stroke = palette::grey, .width = 2},
               reduced ? "reduced hull" : "hull");
}

class LinearFigure {
 public:
  LinearFigure(const Dataset& data, const Fit& fit, const FigureOptions& options)
      : data_(data), fit_(fit), s_(fit.solution), options_(options) {
    const TrainingSet set(data, fit.options);
    if (s_.b && !(fit.slack && fit.slack->is_constant)) w_ = in_all_columns(data, s_, s_.w);
    view_ = view_for(data, column_units(data, set.scaling()), w_, s_.b.value_or(0), options);
    clouds_ = weighted_clouds(set, view_);
    if (s_.mu && (*s_.mu < 1 || set.is_weighted())) mu_ = s_.mu;
    p_ = view_.flat({in_all_columns(data, s_, s_.positive_point)});
    q_ = view_.flat({in_all_columns(data, s_, s_.negative_point)});
    std::tie(view_.setup.title, view_.setup.subtitle) = headline_of(fit);
  }

  Drawing draw() && {
    const bool solid = data_.features.columns() == 3;
    const auto stage = solid ? std::optional<Stage>(std::in_place, data_, view_) : std::nullopt;
    view_.setup.window = solid ? stage->window() : window_for(view_, clouds_, options_);
    Chart chart(view_.setup, options_);
    const bool has_slab = !solid && !w_.empty();
    if (solid) {
      stage->draw_box(chart);
      stage->draw_solids(chart, clouds_, mu_, w_, s_.b.value_or(0));
    } else {
      if (has_slab) draw_slab(chart, normal(), on_plane());
      draw_flat_hulls(chart, view_, clouds_, mu_);
      if (has_slab) draw_slab_lines(chart, normal(), on_plane());
    }
    const bool has_slack = has_slab && draw_slack(chart);
    if (fit_.status == Status::overlap) draw_spokes(chart);
    draw_rows(chart, clouds_);
    add_hull_legend(chart, mu_.has_value());
    if (has_slab) chart.legend(palette::boundary, "boundary");
    if (has_slack) chart.legend({.stroke = palette::grey}, "slack");
    draw_support(chart, s_.support, [&](Index row) { return place(row); });
    if (fit_.status == Status::overlap) {
      draw_common_point(chart, p_);
    } else if (!s_.support.empty()) {
      draw_pair(chart, p_, q_);
    }
    return std::move(chart).finish();
  }

 private:
  Vec place(Index row) const { return place_in(data_, view_, row); }

  /// The decision value is normal() . (point - on_plane()).
  Vec normal() const {
    if (w_.size() <= 2) return {w_[0], w_.size() == 2 ? w_[1] : 0};
    const auto& across = view_.directions[0];
    const auto j = static_cast<std::size_t>(
        std::max_element(across.begin(), across.end(),
                         [](double a, double b) { return std::abs(a) < std::abs(b); }) -
        across.begin());
    return {w_[j] / across[j], 0};
  }
  Vec on_plane() const {
    if (w_.size() > 2) return {};
    const Vec middle = 0.5 * (p_ + q_);
    const double norm = length(normal());
    return middle - (dot(normal(), middle) + *s_.b) / norm * ((1 / norm) * normal());
  }

  bool draw_slack(Chart& chart) const {
    constexpr std::size_t most = 120;
    if (!fit_.slack || fit_.slack->rows == 0 || fit_.slack->rows > most) return false;
    // Along z, which is at right angles to the plane as it is drawn.
    const double aspect = view_.setup.aspect.value_or(1);
    const Vec along{normal().x, normal().y * aspect * aspect};
    for (std::size_t side = 0; side < 2; ++side) {
      const double sign = side == 1 ? 1 : -1;
      for (const Vec point : clouds_[side].flat_points()) {
        const double missing = sign - dot(normal(), point - on_plane());
        if (sign * missing < 1e-3) continue;
        chart.line({point, point + missing / dot(normal(), along) * along},
                   {.stroke = palette::of_class(clouds_[side].style), .width = 1.2});
      }
    }
    return true;
  }

  void draw_spokes(Chart& chart) const {
    constexpr std::size_t most = 40;
    for (std::size_t k = 0; s_.support.size() <= most && k < s_.support.size(); ++k) {
      const Index row = s_.support[k].row;
      chart.line({place(row), p_},
                 {.stroke = palette::of_class(data_.labels[row]), .width = 1.6, .dashed = true});
    }
  }

  const Dataset& data_;
  const Fit& fit_;
  const Solution<double>& s_;
  const FigureOptions& options_;
  std::vector<double> w_;
  View view_;
  std::vector<Cloud> clouds_;
  std::optional<double> mu_;
  Vec p_, q_;
};

}  // namespace

Window window_for(const View& view, const std::vector<Cloud>& clouds,
                  const FigureOptions& options) {
  Window window = options.window ? *options.window : window_around(flat_points(clouds));
  if (view.directions[1].empty()) std::tie(window.bottom, window.top) = std::pair(-1, 1);
  return window;
}

Vec place_in(const Dataset& data, const View& view, Index row) {
  Vec point = view.flat(data.features.row(row));
  const double middle = real(data.classes.size() - 1) / 2;
  if (view.directions[1].empty()) point.y = (data.labels[row] - middle) / (1 + middle);
  return point;
}

std::vector<Cloud> clouds_in(const Dataset& data, const View& view) {
  return clouds_of(data, [&](Index row) {
    const bool is_line = view.directions[1].empty();
    Triple point = view.place(data.features.row(row));
    if (is_line) point[1] = place_in(data, view, row).y;
    return point;
  });
}

bool shows_columns(const Dataset& data, const Fit& fit, std::size_t most) {
  return data.features.columns() <= most &&
         !std::holds_alternative<Precomputed>(fit.options.kernel);
}

double work_per_row(const Model& model) {
  double terms = 0;
  for (const DecisionFunction& f : model.parts().functions) terms += 1 + real(f.rows.size());
  return terms;
}

Polygon diagonal_of(const Window& window) {
  Polygon line(400);
  for (std::size_t k = 0; k < line.size(); ++k) {
    line[k].x = line[k].y =
        window.left + (window.right - window.left) * real(k) / real(line.size() - 1);
  }
  return line;
}

Polygon curve_of(const Model& model, const Window& window) {
  Polygon curve = diagonal_of(window);
  for (Vec& point : curve) point.y = model.decision_value({{&point.x, 1}});
  return curve;
}

std::vector<Cloud> weighted_clouds(const TrainingSet& set, const View& view) {
  std::vector<Cloud> clouds = clouds_in(set.data(), view);
  for (std::size_t side = 0; side < 2; ++side) {
    for (double& weight : clouds[side].row_weights) weight *= set.class_weights()[side].value();
  }
  return clouds;
}

Drawing draw_linear_fit(const Dataset& data, const Fit& fit, const FigureOptions& options) {
  return LinearFigure(data, fit, options).draw();
}

Figure draw(const Dataset& data, const Fit& fit, const FigureOptions& options) {
  if (!fit.pairs.empty()) return Figure(draw_classes(data, fit, options));
  if (fit.options.task == Task::regress) return Figure(draw_regression(data, fit, options));
  const bool has_plane = is_linear(fit.options.kernel) && fit.options.task == Task::classify;
  return Figure(has_plane ? draw_linear_fit(data, fit, options)
                          : draw_kernel_fit(data, fit, options));
}

Figure draw_points(const Dataset& data, const FigureOptions& options) {
  const std::vector<double> units = column_units(data, {});
  View view = units.size() <= 2 ? column_view(data, units) : projected_view(data, units, {}, 0);
  const std::vector<Cloud> clouds = clouds_in(data, view);
  view.setup.title = "The rows";
  view.setup.window = window_for(view, clouds, options);
  Chart chart(view.setup, options);
  draw_rows(chart, clouds);
  return Figure(std::move(chart).finish());
}

Figure draw_hulls(const Dataset& data, std::optional<Number> mu, const FigureOptions& options) {
  View view = view_for(data, column_units(data, {}), {}, 0, options);
  const std::vector<Cloud> clouds = clouds_in(data, view);
  const auto cap = mu ? std::optional(mu->value()) : std::nullopt;
  view.setup.title = mu ? "Reduced hulls" : "Convex hulls";
  if (mu) view.setup.subtitle = "μ = " + short_form(*mu);
  const auto stage =
      data.features.columns() == 3 ? std::optional<Stage>(std::in_place, data, view) : std::nullopt;
  view.setup.window = stage ? stage->window() : window_for(view, clouds, options);
  Chart chart(view.setup, options);
  if (stage) {
    stage->draw_box(chart);
    stage->draw_solids(chart, clouds, cap, {}, 0);
  } else {
    draw_flat_hulls(chart, view, clouds, cap);
  }
  draw_rows(chart, clouds);
  if (!clouds.empty()) add_hull_legend(chart, mu.has_value());
  return Figure(std::move(chart).finish());
}

}  // namespace hullsvm
