#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "hullsvm/files.hpp"

namespace hullsvm::cli {

/// A command's output files. They are checked before the work, and replaced together after it.
class Outputs {
 public:
  explicit Outputs(const std::string& input) : taken_{input} {}

  /// Null if there is no path. Throws Error if it cannot be written, or is in use by this command.
  OutputFile* open(const std::optional<std::string>& path);
  void commit();

 private:
  std::vector<std::filesystem::path> taken_;
  std::list<OutputFile> files_;
};

}  // namespace hullsvm::cli
