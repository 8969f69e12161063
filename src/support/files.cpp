#include "hullsvm/files.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <random>

#include "support/fail.hpp"

namespace hullsvm {
namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (fs::is_directory(status)) fail("it is a folder");
  if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail(std::strerror(errno));
  if (fs::is_other(status)) return;  // A device or a pipe is written in place.

  target_ = fs::weakly_canonical(fs::absolute(path_, error), error);
  if (error) fail(error.message());
  if (access((target_.parent_path() / "").c_str(), W_OK) != 0) fail(std::strerror(errno));
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!staged_.empty()) fs::remove(staged_, ignored);
}

void OutputFile::stage(std::string_view contents) {
  const bool in_place = target_.empty();
  if (!in_place) {
    staged_ = target_.parent_path() / fmt::format(".hullsvm-{:08x}", std::random_device()());
  }
  std::FILE* file = in_place ? std::fopen(path_.c_str(), "wb") : std::fopen(staged_.c_str(), "wbx");
  if (file == nullptr) fail(std::strerror(errno));

  std::error_code error;
  if (const auto old = fs::status(target_, error); fs::exists(old)) {
    fs::permissions(staged_, old.permissions(), error);
  }
  const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
                       std::fflush(file) == 0 && (in_place || fsync(fileno(file)) == 0);
  const int cause = errno;
  if (std::fclose(file) != 0 || !written) fail(std::strerror(written ? errno : cause));
}

void OutputFile::commit() {
  if (staged_.empty()) return;
  std::error_code error;
  fs::rename(staged_, target_, error);
  if (error) fail(error.message());
  staged_.clear();
}

void OutputFile::fail(std::string_view reason) const {
  hullsvm::fail("cannot write {}: {}.", path_.string(), reason);
}

void write_file(const fs::path& path, std::string_view contents) {
  OutputFile file(path);
  file.stage(contents);
  file.commit();
}

}  // namespace hullsvm
