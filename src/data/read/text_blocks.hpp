#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace hullsvm {

/// A window that moves through a stream of UTF-8 text, so that a file is never held whole.
class TextBlocks {
 public:
  TextBlocks(std::istream& stream, std::string name, const std::optional<std::string>& encoding);

  /// Whole lines, each ending in '\n'. Empty at the end of the stream.
  std::string_view lines() const { return std::string_view(buffer_).substr(0, whole_); }
  bool is_last() const { return ended_; }

  /// Drops the first `bytes` of lines() and reads on.
  void advance(std::size_t bytes);

 private:
  std::istream* stream_;
  std::unique_ptr<std::istream> converted_;
  std::string name_;
  std::string buffer_;
  std::size_t whole_ = 0;
  bool ended_ = false;
};

}  // namespace hullsvm
