#include "hullsvm/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

/// Removes a leading sign, and tells whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::optional<long> parse_exponent(std::string_view text) {
  const bool negative = take_sign(text);
  if (!all_digits(text)) return std::nullopt;
  long exponent = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), exponent).ec != std::errc() ||
      exponent > limits::exponent) {
    fail("the exponent {} is past the limit of {}.", quote(text), limits::exponent);
  }
  return negative ? -exponent : exponent;
}

std::optional<Rational> parse_decimal(std::string_view text) {
  const bool negative = take_sign(text);
  const std::size_t mark = text.find_first_of("eE");
  std::string digits(text.substr(0, mark));
  long exponent = 0;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent = -static_cast<long>(digits.size() - point);
  }
  if (!all_digits(digits)) return std::nullopt;
  if (digits.size() > limits::digits) {
    fail("a number of {} digits is past the limit of {}.", digits.size(), limits::digits);
  }
  if (mark != std::string_view::npos) {
    const auto written = parse_exponent(text.substr(mark + 1));
    if (!written) return std::nullopt;
    exponent += *written;
  }
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));  // Not octal.
  const Integer significand = negative ? -Integer(digits) : Integer(digits);
  const Integer power = pow(Integer(10), static_cast<unsigned>(std::abs(exponent)));
  return exponent >= 0 ? Rational(significand * power) : Rational(significand, power);
}

}  // namespace

std::optional<Rational> parse_rational(std::string_view text) {
  const std::size_t slash = text.find('/');
  auto above = parse_decimal(trim(text.substr(0, slash)));
  if (!above || slash == std::string_view::npos) return above;
  const auto below = parse_decimal(trim(text.substr(slash + 1)));
  if (!below || *below == 0) return std::nullopt;
  return *above / *below;
}

double to_double(const Rational& value) { return to_double(numerator(value), denominator(value)); }

double to_double(Integer above, Integer below) {
  const int sign = above.sign();
  if (sign == 0) return 0;
  if (sign < 0) above.backend().negate();
  // A quotient of 62 or 63 bits whose last bit records any remainder rounds correctly.
  const int shift = 62 - (static_cast<int>(msb(above)) - static_cast<int>(msb(below)));
  (shift > 0 ? above : below) <<= std::abs(shift);
  Integer quotient;
  Integer remainder;
  divide_qr(above, below, quotient, remainder);
  const auto bits = quotient.convert_to<std::int64_t>() | (remainder != 0 ? 1 : 0);
  return sign * std::ldexp(static_cast<double>(bits), -shift);
}

Number Number::parse(std::string_view text) {
  const auto value = parse_rational(text);
  if (!value) fail("{} is not a number. Write it like 0.4, 1e-3 or 2/5.", quote(text));
  return *value;
}

}  // namespace hullsvm
