#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace hullsvm {

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

/// Removes the first word from `text`, with the blanks before it, and returns it.
inline std::string_view take_token(std::string_view& text) {
  skip_blanks(text);
  std::size_t length = 0;
  while (length < text.size() && !is_blank(text[length])) ++length;
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

/// Removes the first line from `text` and returns it without its '\n'.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

/// Without blanks and no-break spaces at either end.
std::string_view trim(std::string_view text);

inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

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
