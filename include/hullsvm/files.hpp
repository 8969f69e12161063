#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hullsvm {

/// A file that is written whole or not at all. Nothing at `path` changes before commit().
class OutputFile {
 public:
  /// Throws Error at once if the path cannot be written.
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Puts the contents on disk beside the path.
  void stage(std::string_view contents);
  /// Moves what was staged into place; does nothing if nothing was.
  void commit();

 private:
  [[noreturn]] void fail(std::string_view reason) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // The path with links followed.
  std::filesystem::path staged_;
};

void write_file(const std::filesystem::path& path, std::string_view contents);
std::string read_file(const std::filesystem::path& path);

}  // namespace hullsvm
