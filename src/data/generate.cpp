// Only the four basic operations and the square root are used, and this file is compiled without
// fused multiply-adds, so that every platform rounds alike.

#include "hullsvm/generate.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/fail.hpp"
#include "support/random.hpp"

namespace hullsvm {
namespace {

using Point = std::vector<double>;

/// The point on a circle after some turns, by the series of the exponential.
Point on_circle(double radius, double turns) {
  const double angle = 2 * std::numbers::pi * (turns - std::round(turns));
  Point sum{0, 0};
  std::array term{radius, 0.0};
  for (int k = 1; k < 30; ++k) {
    sum = {sum[0] + term[0], sum[1] + term[1]};
    term = {-term[1] * angle / k, term[0] * angle / k};
  }
  return sum;
}

/// A point of the pattern before any noise. The checkerboard and XOR choose a square of the label.
Point clean_point(Pattern pattern, int label, std::size_t columns, Dice& dice) {
  const double t = dice.uniform();
  switch (pattern) {
    case Pattern::rings:
      return on_circle(label > 0 ? 2 : 0.8, t);
    case Pattern::moons: {
      const Point arc = on_circle(2, t / 2);
      return {label * (1 - arc[0]), label * (0.5 - arc[1])};
    }
    case Pattern::spirals:
      return on_circle(label * (0.4 + 2.6 * t), 1.5 * t);
    case Pattern::exclusive_or:
      return t < 0.5 ? Point{1.5, 1.5 * label} : Point{-1.5, -1.5 * label};
    case Pattern::checkerboard: {
      const int column = dice.between(0, 3);
      const int row = 2 * dice.between(0, 1) + (column + (label > 0 ? 0 : 1)) % 2;
      return {column + t, row + dice.uniform()};
    }
    default:
      return Point(columns, 2 * label / std::sqrt(static_cast<double>(columns)));
  }
}

double usual_noise(Pattern pattern) {
  if (pattern == Pattern::checkerboard) return 0;
  if (pattern == Pattern::rings || pattern == Pattern::spirals) return 0.1;
  return pattern == Pattern::moons ? 0.2 : 0.5;
}

std::string pattern_row(Pattern pattern, int label, const GenerateOptions& options, Dice& dice) {
  const double noise = options.noise.value_or(usual_noise(pattern));
  std::string row;
  for (double value : clean_point(pattern, label, options.columns, dice)) {
    if (pattern != Pattern::checkerboard) value += noise * dice.bell();
    if (pattern == Pattern::offset) value += 1e9;
    row += fmt::format("{:.4f},", std::round(value * 1e4) / 1e4 + 0.0);
  }
  if (pattern == Pattern::checkerboard && dice.uniform() < noise) label = -label;
  return row + std::to_string(label);
}

/// The negative hull has an edge along x + y = 0.3, and a positive row is on it or next to
/// it. All other rows are clear of that line.
std::string trap_row(Pattern pattern, std::size_t index, int label, Dice& dice) {
  if (index == 0) return "0,0.3,-1";
  if (index == 2) return "0.3,0,-1";
  // As doubles, 0.1 + 0.2 is above 0.3.
  if (index == 1) {
    return pattern == Pattern::touching ? "0.1,0.2,1" : "0.15000000000000000001,0.15,1";
  }
  const int x = dice.between(-10, 40);
  const int y = 30 - x + label * dice.between(5, 40);
  return fmt::format("{},{},{}", x / 100.0, y / 100.0, label);
}

}  // namespace

std::string generate(Pattern pattern, const GenerateOptions& options) {
  constexpr double most_cells = 1e8;
  const bool is_trap = pattern == Pattern::touching || pattern == Pattern::hairline;
  if (options.rows < (is_trap ? 3 : 2)) fail("--rows must be at least {}.", is_trap ? 3 : 2);
  if (options.columns < 1 ||
      (options.columns != 2 && pattern != Pattern::blobs && pattern != Pattern::offset)) {
    fail("--columns must be at least 1 for blobs and offset, and is 2 for the other kinds.");
  }
  if (static_cast<double>(options.rows) * static_cast<double>(options.columns) > most_cells) {
    fail("--rows times --columns is past the limit of {}.", most_cells);
  }
  if (options.noise && !(*options.noise >= 0 && *options.noise <= 1e6)) {
    fail("--noise must be from 0 to 1e6.");
  }

  std::string text;
  for (std::size_t j = 1; j <= options.columns; ++j) text += fmt::format("x{},", j);
  text += "label\n";
  Dice dice(options.seed);
  for (std::size_t i = 0; i < options.rows; ++i) {
    const int label = i % 2 == 0 ? -1 : 1;
    text +=
        (is_trap ? trap_row(pattern, i, label, dice) : pattern_row(pattern, label, options, dice)) +
        '\n';
  }
  return text;
}

}  // namespace hullsvm
