#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <string>

namespace hullsvm {

/// Opens a file for reading, and unpacks it if its name ends in .gz or .bz2. Opening and reading
/// throw an Error with the reason.
std::unique_ptr<std::istream> open_input(const std::filesystem::path& path);

/// The rest of a stream. Throws Error if that is past the limit for files that are held whole.
std::string read_whole(std::istream& stream, const std::string& name);

}  // namespace hullsvm
