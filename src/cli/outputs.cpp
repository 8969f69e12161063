#include "cli/outputs.hpp"

#include "support/fail.hpp"

namespace hullsvm::cli {
namespace fs = std::filesystem;

OutputFile* Outputs::open(const std::optional<std::string>& path) {
  if (!path) return nullptr;
  if (path->empty()) fail("an output file's name is empty.");
  std::error_code ignored;
  const auto resolved = [&](const fs::path& given) {
    return fs::weakly_canonical(fs::absolute(given, ignored), ignored);
  };
  OutputFile& file = files_.emplace_back(*path);
  for (const fs::path& other : taken_) {
    if (fs::is_other(*path, ignored) || resolved(other) != resolved(*path)) continue;
    fail("cannot write {}: it is this command's {}.", *path,
         &other == &taken_.front() ? "input" : "other output");
  }
  taken_.emplace_back(*path);
  return &file;
}

void Outputs::commit() {
  for (OutputFile& file : files_) file.commit();
}

}  // namespace hullsvm::cli
