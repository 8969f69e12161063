#include "data/read/cell.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>

#include "hullsvm/number.hpp"
#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

/// Whether `whole` is like "12,345,678" with this separator.
bool is_grouped(std::string_view whole, char separator) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole.front() == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool between_groups = (whole.size() - i) % 4 == 0;
    if (between_groups ? whole[i] != separator : !is_digit(whole[i])) return false;
  }
  return true;
}

void remove_grouping(std::string& text, NumberStyle style) {
  const char other_mark = style.decimal == '.' ? ',' : '.';
  const std::string whole = text.substr(0, text.find(style.decimal));
  for (const char separator : {other_mark, ' ', '\''}) {
    const bool ambiguous =
        separator == other_mark && !style.stated && may_group_thousands(text, separator);
    if (is_grouped(whole, separator) && !ambiguous) {
      std::string digits = whole;
      std::erase(digits, separator);
      text.replace(0, whole.size(), digits);
      return;
    }
  }
}

}  // namespace

std::size_t scan_decimal(std::string_view text, char decimal, double& value) {
  const fast_float::parse_options options(fast_float::chars_format::general, decimal);
  const auto [end, error] =
      fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value, options);
  if (error != std::errc() || !std::isfinite(value)) return 0;
  return static_cast<std::size_t>(end - text.data());
}

std::optional<Cell> parse_cell(std::string_view text, NumberStyle style) {
  std::string plain(text);
  boost::replace_all(plain, "\xE2\x88\x92", "-");
  boost::replace_all(plain, "\xC2\xA0", " ");
  boost::replace_all(plain, "\xE2\x80\xAF", " ");
  remove_grouping(plain, style);
  if (style.decimal != '.' && plain.find('.') != std::string::npos) return std::nullopt;
  std::replace(plain.begin(), plain.end(), style.decimal, '.');
  const auto exact = parse_rational(plain);
  if (!exact) return std::nullopt;
  const double value = to_double(*exact);
  if (!std::isfinite(value) && !style.beyond_doubles) {
    fail("{} is past the largest double, about 1.8e308. Only --exact takes it.", quote(text));
  }
  constexpr double largest = std::numeric_limits<double>::max();
  return Cell{std::clamp(value, -largest, largest), std::move(plain)};
}

bool reads_as_number(std::string_view text, NumberStyle style) {
  double value = 0;
  if (text.empty()) return false;
  try {
    return scan_decimal(text, style.decimal, value) == text.size() || parse_cell(text, style);
  } catch (const Error&) {
    return true;  // It is refused later, where its line is known.
  }
}

bool looks_numeric(std::string_view text) {
  return reads_as_number(text, {'.', true}) || reads_as_number(text, {',', true});
}

bool may_group_thousands(std::string_view text, char separator) {
  return is_grouped(text, separator) && std::count(text.begin(), text.end(), separator) == 1;
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 10> marks = {"",     "na",   "nan",  "-nan", "n/a",
                                                      "#n/a", "<na>", "null", "?",    "."};
  return std::any_of(marks.begin(), marks.end(), [&](std::string_view mark) {
    return mark.size() == text.size() && boost::iequals(mark, text, std::locale::classic());
  });
}

}  // namespace hullsvm
