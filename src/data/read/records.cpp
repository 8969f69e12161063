#include "data/read/records.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "support/text.hpp"

namespace hullsvm {

bool RecordReader::next() {
  if (rest_.empty()) return false;
  fields_.clear();
  if (!unescaped_.empty()) unescaped_.clear();
  std::size_t lines = 1;
  const char* at = rest_.data();
  while (true) {
    while (is_padding(*at)) ++at;
    if (delimiter_ == ' ' && *at == '\n' && !fields_.empty()) break;
    at = *at == '"' ? read_quoted(at, lines) : read_plain(at);
    if (at == nullptr) return false;
    if (*at == '\n') break;
    if (delimiter_ != ' ') ++at;
  }
  rest_.remove_prefix(static_cast<std::size_t>(at + 1 - rest_.data()));
  lines_read_ += lines;
  return true;
}

bool RecordReader::is_padding(char c) const {
  return is_blank(c) && (c != delimiter_ || delimiter_ == ' ');
}

const char* RecordReader::read_plain(const char* at) {
  const char* start = at;
  const char other_delimiter = delimiter_ == ' ' ? '\t' : delimiter_;
  while (*at != delimiter_ && *at != '\n' && *at != other_delimiter) ++at;
  const std::string_view field(start, static_cast<std::size_t>(at - start));
  const bool is_trim = !field.empty() && is_digit(field.back()) && field.front() != '\xC2';
  fields_.push_back(is_trim ? field : trim(field));
  return at;
}

const char* RecordReader::read_quoted(const char* at, std::size_t& lines) {
  const char* end = rest_.data() + rest_.size();
  const char* close = std::find(at + 1, end, '"');
  bool has_escapes = false;
  while (close != end && close[1] == '"') {
    has_escapes = true;
    close = std::find(close + 2, end, '"');
  }
  if (close == end) return nullptr;

  const char* after = close + 1;
  while (is_padding(*after)) ++after;
  const bool ends_field =
      *after == '\n' || *after == delimiter_ || (delimiter_ == ' ' && after > close + 1);
  if (!ends_field) return read_plain(at);  // The quote is part of the text, as in "A" grade.

  std::string_view field(at + 1, static_cast<std::size_t>(close - at - 1));
  lines += static_cast<std::size_t>(std::count(field.begin(), field.end(), '\n'));
  if (has_escapes) {
    field = unescaped_.emplace_back(boost::replace_all_copy(std::string(field), "\"\"", "\""));
  }
  fields_.push_back(trim(field));
  return after;
}

}  // namespace hullsvm
