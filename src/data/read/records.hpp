#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace hullsvm {

/// Splits delimited text into records of trimmed, unquoted fields.
class RecordReader {
 public:
  /// `lines` ends in '\n'. A space as the delimiter stands for any run of blanks.
  RecordReader(std::string_view lines, char delimiter) : rest_(lines), delimiter_(delimiter) {}

  /// Reads the next record; false at the end, or at a quote that is never closed.
  bool next();

  const std::vector<std::string_view>& fields() const { return fields_; }
  /// The text that has not been read.
  std::string_view rest() const { return rest_; }
  std::size_t lines_read() const { return lines_read_; }

 private:
  bool is_padding(char c) const;
  const char* read_quoted(const char* at, std::size_t& lines);
  const char* read_plain(const char* at);

  std::string_view rest_;
  char delimiter_;
  std::size_t lines_read_ = 0;
  std::vector<std::string_view> fields_;
  std::deque<std::string> unescaped_;
};

}  // namespace hullsvm
