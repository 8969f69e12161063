#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/read/cell.hpp"
#include "hullsvm/dataset.hpp"

namespace hullsvm {

/// The shape of a table, as its first lines show it.
struct TableLayout {
  char delimiter = ',';
  NumberStyle style;
  std::size_t preamble_bytes = 0;  ///< Titles and the header.
  std::size_t preamble_lines = 0;
  std::size_t first_column = 0;    ///< 1 if an index column comes first.
  std::size_t width = 0;           ///< Without an index column and empty columns at either end.
  std::vector<std::string> names;  ///< Empty without a header.
  std::vector<bool> is_text;       ///< Whether a column holds no numbers in the first rows.

  std::vector<bool> has_gaps;  ///< Whether it has a missing cell there.
  /// Whether the last column holds text there, or only a few whole numbers.
  bool ends_with_classes = false;

  /// `column "mass"` or `column 3`.
  std::string describe(std::size_t column) const;
};

/// Throws Error, naming the option that decides, where a table can be read in two ways.
TableLayout find_layout(std::string_view lines, const std::string& name,
                        const ReadOptions& options);

}  // namespace hullsvm
