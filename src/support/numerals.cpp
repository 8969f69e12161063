#include "support/numerals.hpp"

#include <fmt/format.h>

#include <cmath>

namespace hullsvm {

std::string brief(double value) { return fmt::format("{:.7g}", value == 0 ? 0.0 : value); }

std::string brief(const Rational& value) {
  constexpr std::size_t longest = 25;
  std::string fraction = value.str();
  if (fraction.size() <= longest) return fraction;
  return std::isnormal(to_double(value)) ? brief(to_double(value)) : with_digits(value, 7);
}

std::string with_digits(const Rational& value, std::size_t digits) {
  if (value == 0) return "0";
  const auto power = [](long exponent) {
    const Rational whole{pow(Integer(10), static_cast<unsigned>(std::abs(exponent)))};
    return exponent >= 0 ? whole : 1 / whole;
  };
  const Rational size = abs(value);
  const auto length = [](const Integer& whole) { return static_cast<long>(whole.str().size()); };
  long exponent = length(numerator(size)) - length(denominator(size));
  if (size < power(exponent)) --exponent;
  const Rational scaled = size * power(static_cast<long>(digits) - 1 - exponent) + Rational(1, 2);
  std::string text = Integer(numerator(scaled) / denominator(scaled)).str();
  exponent += static_cast<long>(text.size() - digits);  // Rounding may have carried.
  text.resize(digits);
  if (exponent < -5 || exponent >= static_cast<long>(digits)) {
    text = fmt::format("{}{}{}e{}", text[0], digits > 1 ? "." : "", text.substr(1), exponent);
  } else if (exponent < 0) {
    text = "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + text;
  } else if (exponent + 1 < static_cast<long>(digits)) {
    text.insert(static_cast<std::size_t>(exponent + 1), 1, '.');
  }
  return value < 0 ? "-" + text : text;
}

std::string brief_with_decimal(const Rational& value) {
  std::string shown = brief(value);
  if (shown.find('/') == std::string::npos) return shown;
  return fmt::format("{} = {}", shown, brief(to_double(value)));
}

}  // namespace hullsvm
