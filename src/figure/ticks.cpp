#include "figure/ticks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace hullsvm {
namespace {

std::string tick_text(const Axis& axis, double value, double step, double largest) {
  if (axis.is_logarithmic) {
    return std::abs(value) <= 3 ? fmt::format("{:g}", std::pow(10, value))
                                : fmt::format("1e{:.0f}", value);
  }
  const int digits =
      static_cast<int>(std::floor(std::log10(largest)) - std::floor(std::log10(step))) + 1;
  const bool is_plain = largest < 1e7;
  return fmt::format("{:.{}g}", value + 0.0, std::clamp(digits, is_plain ? 7 : 1, 17));
}

std::vector<Tick> category_ticks(const std::vector<std::string>& names, double pixels,
                                 bool across) {
  double room = 24;
  for (const auto& name : names)
    room = std::max(room, across ? text_width(name, tick_text_size) + 8 : 0);
  const auto step = 1 + static_cast<std::size_t>(room * static_cast<double>(names.size()) / pixels);
  std::vector<Tick> ticks;
  for (std::size_t k = 0; k < names.size(); k += step)
    ticks.push_back({static_cast<double>(k), names[k]});
  return ticks;
}

}  // namespace

std::vector<Tick> ticks_for(const Axis& axis, double low, double high, double pixels, bool across) {
  if (!axis.categories.empty()) return category_ticks(axis.categories, pixels, across);
  constexpr std::array multiples{1.0, 2.0, 5.0};
  const double largest = std::max(std::abs(low), std::abs(high));
  const double finest = std::floor(std::log10((high - low) / 20));
  for (std::size_t k = 0; axis.has_ticks && k < 12; ++k) {
    const std::size_t decade = k / multiples.size();
    const double step =
        multiples.at(k % multiples.size()) * std::pow(10, finest + static_cast<double>(decade));
    if (step < 1 && (axis.is_whole || axis.is_logarithmic)) continue;
    std::vector<Tick> ticks;
    double room = 52;
    for (int i = 0; i <= (high - low) / step + 1; ++i) {
      const double value = (std::ceil(low / step) + i) * step;
      if (value > high) break;
      ticks.push_back({value, tick_text(axis, value, step, largest)});
      if (across) room = std::max(room, text_width(ticks.back().text, tick_text_size) + 22);
    }
    if (pixels * step / (high - low) >= room) return ticks;
  }
  return {};
}

std::string fitted(std::string text, double size, double pixels) {
  if (text_width(text, size) <= pixels) return text;
  text.resize(std::min<std::size_t>(text.size(), 400));
  const auto is_continuation = [](char c) {
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
  };
  while (!text.empty() && text_width(text, size) + size > pixels) {
    while (text.size() > 1 && is_continuation(text.back())) text.pop_back();
    text.pop_back();
  }
  return text + "...";
}

}  // namespace hullsvm
