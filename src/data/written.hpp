#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hullsvm/dataset.hpp"

// A decimal of up to 15 digits is the shortest one that rounds to its double. With 16 to 19
// digits, the double and the last four digits (the tail) determine it. So almost no text is kept.
namespace hullsvm {

inline constexpr std::size_t digits_in_a_double = 15;

/// The tail of a plain decimal whose double is `value`: 0 if none is needed, and empty if the
/// text itself must be kept.
std::optional<std::uint16_t> tail_of(std::string_view decimal, double value);

using KeptTexts = std::vector<std::pair<std::size_t, std::string>>;
const std::string* kept_text(const KeptTexts& texts, std::size_t position);
std::uint16_t kept_tail(const WrittenCells& written, std::size_t cell);

/// significand * base^exponent
struct Scientific {
  std::uint64_t significand = 0;
  int exponent = 0;
};

/// The absolute value that was written, in base 10.
Scientific decimal_form(double value, std::uint16_t tail);
Rational written_value(double value, std::uint16_t tail);

}  // namespace hullsvm
