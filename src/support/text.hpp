#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hullsvm {

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Without blanks and no-break spaces at either end.
std::string_view trim(std::string_view text);

bool is_utf8(std::string_view text);

std::size_t character_count(std::string_view text);

/// With spaces for control characters, and without bytes that are not UTF-8.
std::string printable(std::string_view text);

/// Users' text as it goes into a message: printable, shortened and quoted.
std::string quote(std::string_view text);

/// The first few items, quoted and joined by commas.
std::string quote_list(const std::vector<std::string>& items);

/// The text as one word of a shell command.
std::string shell_word(std::string_view text);

/// "1 row", "1,372 rows".
std::string count_of(std::size_t count, std::string_view one, std::string_view many = {});

}  // namespace hullsvm
