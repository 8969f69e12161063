#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hullsvm {

/// How a file writes numbers.
struct NumberStyle {
  char decimal = '.';
  bool stated = false;          ///< By the user, so that "1,234" is not ambiguous.
  bool beyond_doubles = false;  ///< A larger number is held as the largest double, not refused.
};

/// A number in any form that a person or a spreadsheet writes.
struct Cell {
  double value = 0;
  std::string plain;  ///< As parse_rational() reads it.
};

/// Reads a decimal with a decimal mark and an exponent at most from the start of `text`, and
/// returns how many characters it has; 0 if there is none or it is not finite.
std::size_t scan_decimal(std::string_view text, char decimal, double& value);

/// Also reads fractions, a plus or typeset minus sign, and digits in groups of three. Empty for
/// other text. Throws Error for a number past the limits.
std::optional<Cell> parse_cell(std::string_view text, NumberStyle style);

/// Whether the text is a number in this style, within the limits or not.
bool reads_as_number(std::string_view text, NumberStyle style);

/// Whether the text is a number with one decimal mark or the other.
bool looks_numeric(std::string_view text);

/// Whether the only separator in a number could as well group thousands, as in "1,234".
bool may_group_thousands(std::string_view text, char separator);

/// An empty cell, "NA", "NaN", "?" and the like.
bool is_missing(std::string_view text);

}  // namespace hullsvm
