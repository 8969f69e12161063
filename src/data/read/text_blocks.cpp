#include "data/read/text_blocks.hpp"

#include <algorithm>
#include <boost/locale/encoding.hpp>
#include <sstream>

#include "support/fail.hpp"
#include "support/input_file.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t block_bytes = std::size_t{2} << 20;
constexpr std::size_t first_read_bytes = std::size_t{64} << 10;

std::string to_utf8(std::istream& stream, const std::string& name, const std::string& encoding) {
#ifdef __EMSCRIPTEN__
  fail("{}: the browser reads UTF-8 only, not {}.", name, quote(encoding));
#endif
  namespace conv = boost::locale::conv;

  try {
    return conv::to_utf<char>(read_whole(stream, name), encoding, conv::stop);
  } catch (const conv::invalid_charset_error&) {
    fail("--encoding {} is not known. Examples: windows-1252, latin1, utf-16.", quote(encoding));
  } catch (const conv::conversion_error&) {
    fail("{}: the file is not {} text.", name, quote(encoding));
  }
}

}  // namespace

TextBlocks::TextBlocks(std::istream& stream, std::string name,
                       const std::optional<std::string>& encoding)
    : stream_(&stream), name_(std::move(name)) {
  if (encoding) {
    converted_ = std::make_unique<std::istringstream>(to_utf8(stream, name_, *encoding));
    stream_ = converted_.get();
  }
  advance(0);
  const std::size_t mark = whole_ - without_byte_order_mark(lines()).size();
  buffer_.erase(0, mark);
  whole_ -= mark;
}

void TextBlocks::advance(std::size_t bytes) {
  buffer_.erase(0, bytes);
  const std::size_t kept = buffer_.size();
  std::size_t line_end = std::string::npos;
  while (!ended_ && (buffer_.size() < block_bytes + kept || line_end == std::string::npos)) {
    const std::size_t filled = buffer_.size();
    if (filled > limits::line_bytes) {
      fail("{}: a row is longer than the limit of {} MB.", name_, limits::line_bytes >> 20);
    }
    buffer_.resize(filled + std::max(bytes > 0 ? block_bytes : first_read_bytes, filled));
    stream_->read(buffer_.data() + filled, static_cast<std::streamsize>(buffer_.size() - filled));
    if (stream_->bad()) fail("cannot read {}.", name_);
    buffer_.resize(filled + static_cast<std::size_t>(stream_->gcount()));
    ended_ = !stream_->good();
    if (buffer_.find('\0', filled) != std::string::npos) {
      fail(
          "{}: this is not UTF-8 text. Save a spreadsheet as CSV, unpack an archive, or name the "
          "encoding, as in --encoding utf-16.",
          name_);
    }
    // Excel for the Macintosh ends lines with a carriage return alone.
    for (std::size_t at = buffer_.find('\r', filled > 0 ? filled - 1 : 0);
         at != std::string::npos && at + 1 < buffer_.size(); at = buffer_.find('\r', at + 1)) {
      if (buffer_[at + 1] != '\n' && buffer_[at + 1] != '\r') buffer_[at] = '\n';
    }
    line_end = buffer_.rfind('\n');
  }
  if (ended_ && !buffer_.empty() && buffer_.back() != '\n') buffer_.push_back('\n');
  whole_ = ended_ ? buffer_.size() : line_end + 1;
}

}  // namespace hullsvm
