#include <fmt/format.h>

#include <algorithm>

#include "data/class_pairs.hpp"
#include "figure/chart.hpp"
#include "figure/palette.hpp"
#include "figure/ticks.hpp"
#include "format/words.hpp"
#include "support/fail.hpp"
#include "support/numeric.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t most_units = 40;
constexpr std::size_t most_outputs = 10;

std::vector<Vec> layer(double x, std::size_t units) {
  std::vector<Vec> centres(units);
  for (std::size_t k = 0; k < units; ++k)
    centres[k] = {x, 0.92 * (1 - (real(k) + 0.5) / real(units))};
  return centres;
}

/// A function's weights on the layer before it.
Terms<double> weights_of(const DecisionFunction& f) {
  Terms<double> weights;
  for (Index k = 0; k < f.w.size(); ++k)
    weights.push_back({f.w_columns.empty() ? k : f.w_columns[k], f.w[k]});
  for (std::size_t k = 0; k < f.rows.size(); ++k) weights.push_back({f.rows[k], f.coefficients[k]});
  return weights;
}

void draw_weights(Chart& chart, const ModelParts& parts, const std::vector<Vec>& from,
                  const std::vector<Vec>& outputs) {
  double largest = std::numeric_limits<double>::min();
  for (const DecisionFunction& f : parts.functions) {
    for (const auto& term : weights_of(f)) largest = std::max(largest, std::abs(term.value));
  }
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    for (const auto& [unit, weight] : weights_of(parts.functions[k])) {
      chart.line({from[unit], outputs[k]}, {.stroke = palette::of_class(weight > 0 ? 1 : 0),
                                            .width = 0.6 + 3.4 * std::abs(weight) / largest,
                                            .dashed = weight < 0});
    }
  }
  chart.legend({.stroke = palette::of_class(1), .width = 3}, "positive weight");
  chart.legend({.stroke = palette::of_class(0), .width = 3, .dashed = true}, "negative weight");
}

}  // namespace

Figure draw_network(const Model& model, const FigureOptions& options) {
  const ModelParts& parts = model.parts();
  const std::size_t units = parts.support_rows ? parts.support_rows->rows() : 0;
  const std::size_t tallest = std::max(units, parts.schema.features);
  if (tallest > most_units || parts.functions.size() > most_outputs) {
    fail(
        "a network is drawn with up to {0} inputs, {0} support rows and {1} outputs. This one has "
        "{2}, {3} and {4}.",
        most_units, most_outputs, parts.schema.features, units, parts.functions.size());
  }
  Chart chart({.title = "The SVM as a network",
               .subtitle = parts.support_rows
                               ? describe(parts.kernel) + ", " + count_of(units, "hidden unit")
                               : "with the linear kernel, the hidden layer collapses into w",
               .window = {0, 1, 0, 1},
               .aspect = std::nullopt,
               .shape = std::clamp(0.028 * real(tallest), 0.4, 1.2),
               .has_frame = false},
              options);
  const auto inputs = layer(0.2, parts.schema.features);
  const auto hidden = layer(0.48, units);
  const auto outputs = layer(0.76, parts.functions.size());
  for (const Vec input : inputs) {
    for (const Vec unit : hidden) chart.line({input, unit}, {.stroke = 0xBBBBBB, .width = 0.6});
  }
  draw_weights(chart, parts, parts.support_rows ? hidden : inputs, outputs);
  for (const auto& centres : {inputs, hidden, outputs}) {
    chart.dots(centres, Marker::circle, 7,
               {.fill = palette::white, .stroke = palette::ink, .width = 1.6});
  }

  constexpr double size = 15;
  const auto name = [&](Vec at, const std::string& text, Anchor anchor, double room) {
    chart.text(at, fitted(text, size, room * chart.frame().scale.x), palette::ink, size, anchor);
  };
  name({0.2, 0.97}, "features", Anchor::middle, 0.25);
  if (units > 0) name({0.48, 0.97}, "K(x, support row)", Anchor::middle, 0.3);
  name({0.76, 0.97}, "sum + b", Anchor::middle, 0.25);
  for (std::size_t j = 0; j < inputs.size(); ++j) {
    name(inputs[j] - Vec{0.02, 0}, parts.schema.feature_name(j), Anchor::end, 0.18);
  }
  const auto pairs = class_pairs(parts.classes.size());
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    name(outputs[k] + Vec{0.02, 0},
         outputs.size() == 1 ? "f(x)"
                             : parts.classes[pairs[k][1]] + " / " + parts.classes[pairs[k][0]],
         Anchor::start, 0.22);
  }
  return Figure(std::move(chart).finish());
}

}  // namespace hullsvm
