#include "hullsvm/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/fail.hpp"
#include "support/integers.hpp"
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

double to_double(const Rational& value) {
  thread_local Integer above;
  thread_local Integer below;
  split(value, above, below);
  return to_double(above, below);
}

double to_double(const Integer& above, const Integer& below) {
  if (above.is_zero()) return 0;
  // These keep their memory from call to call.
  thread_local Integer shifted;
  thread_local Integer quotient;
  thread_local Integer remainder;
  // A quotient of 62 or 63 bits whose last bit records any remainder rounds correctly.
  const int shift = 62 - (bits_in(above) - bits_in(below));
  shifted = shift > 0 ? above : below;
  shifted <<= std::abs(shift);
  divide_qr(shift > 0 ? shifted : above, shift > 0 ? below : shifted, quotient, remainder);
  const auto bits = std::abs(quotient.convert_to<std::int64_t>()) | (remainder.is_zero() ? 0 : 1);
  return above.sign() * std::ldexp(static_cast<double>(bits), -shift);
}

Number Number::parse(std::string_view text) {
  const auto value = parse_rational(text);
  if (!value) fail("{} is not a number. Write it like 0.4, 1e-3 or 2/5.", quote(text));
  return *value;
}

}  // namespace hullsvm
