#include "format/latex.hpp"

#include <fmt/format.h>

#include <boost/locale/encoding_utf.hpp>
#include <map>

#include "support/text.hpp"

namespace hullsvm {

std::string latex_text(std::string_view text) {
  // The default text font lacks some of these, or joins them to their neighbours.
  constexpr std::u32string_view by_code = U"\"\\^_{}~`'";
  constexpr std::u32string_view by_backslash = U"#$%&";
  static const std::map<char32_t, std::string_view> in_maths{
      {U'<', "<"},         {U'>', ">"},        {U'|', "|"},       {U'−', "-"},
      {U'α', "\\alpha"},   {U'β', "\\beta"},   {U'γ', "\\gamma"}, {U'δ', "\\delta"},
      {U'ε', "\\epsilon"}, {U'λ', "\\lambda"}, {U'μ', "\\mu"},    {U'ν', "\\nu"},
      {U'σ', "\\sigma"},   {U'Δ', "\\Delta"},  {U'±', "\\pm"},    {U'·', "\\cdot"},
      {U'²', "{}^2"},      {U'≈', "\\approx"}, {U'≤', "\\le"},    {U'≥', "\\ge"}};
  std::string result;
  for (const char32_t c : boost::locale::conv::utf_to_utf<char32_t>(printable(text))) {
    const std::string bytes = boost::locale::conv::utf_to_utf<char>(std::u32string(1, c));
    if (const auto symbol = in_maths.find(c); symbol != in_maths.end()) {
      result += fmt::format("\\ensuremath{{{}}}", symbol->second);
    } else if (by_code.find(c) != std::u32string_view::npos) {
      result += fmt::format("{{\\ttfamily\\char{}}}", c == '\'' ? 13 : static_cast<int>(c));
    } else if (by_backslash.find(c) != std::u32string_view::npos) {
      result += '\\' + bytes;
    } else if (c >= 0x80) {
      result += fmt::format("\\hullsvmchar{{{}}}{{{:04X}}}", bytes, static_cast<unsigned>(c));
    } else {
      result += c == '-' || c == '[' || c == ']' ? "{" + bytes + "{}}" : bytes;
    }
  }
  return result;
}

}  // namespace hullsvm
