#include "support/numerals.hpp"

#include <fmt/core.h>

namespace hullsvm {

std::string brief(double value) { return fmt::format("{:.7g}", value == 0 ? 0.0 : value); }

std::string brief(const Rational& value) {
  constexpr std::size_t longest = 25;
  const std::string fraction = value.str();
  return fraction.size() <= longest ? fraction : brief(to_double(value));
}

std::string brief_with_decimal(const Rational& value) {
  const std::string shown = brief(value);
  if (shown.find('/') == std::string::npos) return shown;
  return fmt::format("{} = {}", shown, brief(to_double(value)));
}

}  // namespace hullsvm
