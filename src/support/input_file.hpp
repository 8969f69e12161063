#pragma once

#include <filesystem>
#include <fstream>

namespace hullsvm {

/// Opens a file for reading, or throws an Error with the reason.
std::ifstream open_input(const std::filesystem::path& path);

}  // namespace hullsvm
