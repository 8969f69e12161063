#include "support/input_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#ifndef __EMSCRIPTEN__
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <boost/iostreams/stream.hpp>
#endif

#include "hullsvm/files.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace fs = std::filesystem;

#ifndef __EMSCRIPTEN__
namespace {
namespace io = boost::iostreams;

/// The unpacked bytes of a file.
class Unpacker : public io::source {
 public:
  Unpacker(std::unique_ptr<std::istream> file, const fs::path& path)
      : file_(std::move(file)), bytes_(std::make_shared<io::filtering_istream>()), path_(path) {
    constexpr std::streamsize buffer = 1 << 16;
    if (path.extension() == ".gz") {
      bytes_->push(io::gzip_decompressor(io::gzip::default_window_bits, buffer), buffer);
    } else {
      bytes_->push(io::bzip2_decompressor(false, buffer), buffer);
    }
    bytes_->push(*file_);
  }

  std::streamsize read(char* out, std::streamsize wanted) {
    bytes_->read(out, wanted);
    if (bytes_->bad()) {
      fail("cannot read {}: it is damaged, cut short, or no {} file.", path_.string(),
           path_.extension().string());
    }
    unpacked_ += static_cast<double>(bytes_->gcount());
    const auto packed = static_cast<double>(std::max<std::streamoff>(file_->tellg(), 0));
    if (unpacked_ > limits::unchecked_expansion_bytes + limits::expansion * packed) {
      fail("{} expands more than {} times, which is the limit. If it is sound, unpack it first.",
           path_.string(), limits::expansion);
    }
    return bytes_->gcount() > 0 ? bytes_->gcount() : -1;
  }

 private:
  std::shared_ptr<std::istream> file_;
  std::shared_ptr<io::filtering_istream> bytes_;
  fs::path path_;
  double unpacked_ = 0;
};

}  // namespace
#endif

std::unique_ptr<std::istream> open_input(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) fail("cannot read {}: it is a folder.", path.string());
  std::unique_ptr<std::istream> stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*stream) fail("cannot read {}: {}.", path.string(), std::strerror(errno));
#ifndef __EMSCRIPTEN__
  if (path.extension() == ".gz" || path.extension() == ".bz2") {
    stream = std::make_unique<io::stream<Unpacker>>(Unpacker(std::move(stream), path), 1 << 16);
    stream->exceptions(std::ios::badbit);
  }
#endif
  return stream;
}

std::string read_whole(std::istream& stream, const std::string& name) {
  std::string text;
  text.reserve(static_cast<std::size_t>(std::max<std::streamsize>(stream.rdbuf()->in_avail(), 0)));
  for (std::string block(std::size_t{1} << 16, '\0'); stream;) {
    stream.read(block.data(), std::ssize(block));
    text.append(block, 0, static_cast<std::size_t>(stream.gcount()));
    if (static_cast<double>(text.size()) > limits::document_bytes) {
      fail("{} is past the limit of {} GB.", name, limits::document_bytes / 1e9);
    }
  }
  if (stream.bad()) fail("cannot read {}.", name);
  return text;
}

std::string read_file(const fs::path& path) { return read_whole(*open_input(path), path.string()); }

}  // namespace hullsvm
