#pragma once

#include <string>
#include <string_view>

namespace hullsvm {

/// Text that LaTeX prints as typed. The document needs latex_character_macro.
std::string latex_text(std::string_view text);

/// Prints a character if the engine and its fonts have it, and else its code point.
inline constexpr std::string_view latex_character_macro =
    R"(\providecommand{\hullsvmchar}[2]{{\def\TextSymbolUnavailable##1{[U+#2]}%
  \ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}}%
)";

}  // namespace hullsvm
