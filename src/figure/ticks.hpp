#pragma once

#include <string>
#include <vector>

#include "figure/chart.hpp"

namespace hullsvm {

struct Tick {
  double value = 0;
  std::string text;
};

inline constexpr double tick_text_size = 15;

/// Round values from low to high, far enough apart on an axis of `pixels` for their texts.
std::vector<Tick> ticks_for(const Axis& axis, double low, double high, double pixels, bool across);

/// The text, cut short with an ellipsis where it is wider than `pixels`.
std::string fitted(std::string text, double size, double pixels);

}  // namespace hullsvm
