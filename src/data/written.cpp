#include "data/written.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace hullsvm {
namespace {

constexpr int long_digits = 19;
constexpr std::uint64_t smallest_long = 1'000'000'000'000'000'000;
// A double is within 1,111 units of the 19-digit significand that it was rounded from.
constexpr std::int64_t tail_modulus = 10'000;

/// The shortest decimal of a double, or that of 19 digits.
Scientific decimal_of(double magnitude, bool is_long) {
  std::array<char, 32> text{};
  const char* end = is_long ? fmt::format_to(text.data(), FMT_COMPILE("{:.18e}"), magnitude)
                            : fmt::format_to(text.data(), FMT_COMPILE("{}"), magnitude);
  Scientific decimal;
  int places = 0;
  bool after_point = false;
  const char* at = text.data();
  for (; at != end && *at != 'e'; ++at) {
    places += after_point ? 1 : 0;
    after_point = after_point || *at == '.';
    if (*at != '.') {
      decimal.significand = decimal.significand * 10 + static_cast<std::uint64_t>(*at - '0');
    }
  }
  if (at != end) std::from_chars(at + (at[1] == '+' ? 2 : 1), end, decimal.exponent);
  decimal.exponent -= places;
  return decimal;
}

}  // namespace

std::optional<std::uint16_t> tail_of(std::string_view decimal, double value) {
  const char* at = decimal.data();
  const char* end = at + decimal.size();
  while (at != end && (*at < '1' || *at > '9') && *at != 'e' && *at != 'E') ++at;
  std::uint64_t significand = 0;
  int digits = 0;
  for (; at != end && *at != 'e' && *at != 'E'; ++at) {
    if (!is_digit(*at)) continue;
    if (digits < long_digits) {
      significand = significand * 10 + static_cast<std::uint64_t>(*at - '0');
      ++digits;
    } else if (*at != '0') {
      return std::nullopt;
    }
  }
  if (digits == 0) return 0;
  if (!std::isnormal(value)) return std::nullopt;
  for (; digits < long_digits; ++digits) significand *= 10;
  const std::uint64_t last_digits = significand % tail_modulus;
  if (last_digits == 0) return 0;
  // Beside a power of ten, the double may have another exponent than the text.
  if (significand < smallest_long + tail_modulus ||
      significand > 10 * smallest_long - tail_modulus) {
    return std::nullopt;
  }
  return static_cast<std::uint16_t>(last_digits);
}

const std::string* kept_text(const KeptTexts& texts, std::size_t position) {
  const auto text = std::partition_point(texts.begin(), texts.end(),
                                         [&](const auto& kept) { return kept.first < position; });
  return text != texts.end() && text->first == position ? &text->second : nullptr;
}

std::uint16_t kept_tail(const WrittenCells& written, std::size_t cell) {
  return cell < written.tails.size() ? written.tails[cell] : 0;
}

Scientific decimal_form(double value, std::uint16_t tail) {
  Scientific decimal = decimal_of(std::abs(value), tail != 0);
  if (tail != 0) {
    const auto printed = static_cast<std::int64_t>(decimal.significand % tail_modulus);
    const std::int64_t nearest_step =
        (tail - printed + tail_modulus * 3 / 2) % tail_modulus - tail_modulus / 2;
    decimal.significand += static_cast<std::uint64_t>(nearest_step);
  }
  return decimal;
}

Rational written_value(double value, std::uint16_t tail) {
  const Scientific decimal = decimal_form(value, tail);
  Integer significand(decimal.significand);
  if (value < 0) significand = -significand;
  if (decimal.exponent == 0) return {significand};
  const Integer power = pow(Integer(10), static_cast<unsigned>(std::abs(decimal.exponent)));
  return decimal.exponent > 0 ? Rational(significand * power) : Rational(significand, power);
}

}  // namespace hullsvm
