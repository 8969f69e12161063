#pragma once

#include <cstddef>

// Sizes past which input is refused. docs/formats.md lists them for users.
namespace hullsvm::limits {

inline constexpr std::size_t rows = 2'000'000'000;
inline constexpr std::size_t columns = 100'000'000;
/// Scaling and figures keep several numbers for every column, used or not.
inline constexpr std::size_t tabled_columns = 30'000'000;
inline constexpr std::size_t line_bytes = std::size_t{256} << 20;
inline constexpr std::size_t classes = 10'000;
/// A model has a function for each pair of these.
inline constexpr std::size_t trained_classes = 1000;
/// A compressed file may grow by this factor, after its first megabytes.
inline constexpr double expansion = 200;
inline constexpr double unchecked_expansion_bytes = 64e6;
/// Models, certificates and text in other encodings are held whole.
inline constexpr double document_bytes = 4e9;
inline constexpr std::size_t digits = 1'000'000;
inline constexpr std::size_t asked_digits = 10'000;
inline constexpr int exponent = 10'000;
inline constexpr int degree = 100;
inline constexpr int json_depth = 16;
/// Sparse rows are expanded to at most this many cells.
inline constexpr double dense_cells = 5e8;
/// Squares of squares of such values stay within the range of doubles.
inline constexpr double magnitude = 1e70;

}  // namespace hullsvm::limits
