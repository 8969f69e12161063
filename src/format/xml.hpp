#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"

namespace hullsvm {

/// Text that HTML and SVG show as typed.
inline std::string xml_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"';
    result += !is_markup ? std::string(1, c)
              : c == '<' ? "&lt;"
              : c == '>' ? "&gt;"
              : c == '&' ? "&amp;"
                         : "&quot;";
  }
  return result;
}

}  // namespace hullsvm
