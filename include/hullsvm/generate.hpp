#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace hullsvm {

enum class Pattern {
  blobs,
  rings,
  moons,
  exclusive_or,
  spirals,
  checkerboard,
  // Traps for floating point.
  touching,  ///< A row lies on the other hull's edge as written, and off it as doubles.
  hairline,  ///< The hulls are under 1e-20 apart, and meet as doubles.
  offset,    ///< Blobs a billion units from the origin.
};

struct GenerateOptions {
  std::size_t rows = 100;
  std::uint64_t seed = 1;
  std::size_t columns = 2;  ///< More than two for blobs and offset only.
  /// The spread around the pattern; for a checkerboard, the share of flipped labels.
  std::optional<double> noise{};
};

/// A table with a header and the labels -1 and 1. It is the same text on every platform.
std::string generate(Pattern pattern, const GenerateOptions& options = {});

}  // namespace hullsvm
