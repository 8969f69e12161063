#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/labels.hpp"
#include "data/read/cell.hpp"
#include "data/written.hpp"
#include "hullsvm/dataset.hpp"

namespace hullsvm {

/// Which rows are kept, and how their labels are read.
struct RowRules {
  std::vector<std::string> classes;  ///< Empty for all.
  bool drop_missing = false;
  bool needs_labels = true;  ///< If not, a missing label is the class "", or the target NaN.
  bool has_targets = false;
};

/// The rows of one slice of a file. Slices are parsed side by side and joined in order.
struct RowBatch {
  std::vector<double> values;
  WrittenCells written;
  std::vector<Index> indices;         ///< As written; sparse files only.
  std::vector<std::size_t> row_ends;  ///< Sparse files only.
  std::vector<double> row_weights;    ///< May end early; the rest are 1.
  std::vector<Index> labels;          ///< Positions in `classes`.
  std::vector<double> targets;
  std::vector<Index> kept;  ///< For each row, how many data rows came before it.
  LabelTable classes;       ///< Also those of rows left out.
  Index rows_seen = 0;
  std::size_t lines = 0;             ///< Before the current row.
  std::optional<std::string> error;  ///< About the current row.

  /// Empties the batch and keeps its memory.
  void clear();

  /// Appends a cell; false if the text is no number.
  bool add_cell(std::string_view text, NumberStyle style) {
    double value = 0;
    if (text.empty() || scan_decimal(text, style.decimal, value) != text.size()) {
      return add_unusual_cell(text, style);
    }
    add_decimal(text, value, style);
    return true;
  }
  void add_decimal(std::string_view text, double value, NumberStyle style) {
    if (text.size() > digits_in_a_double || (text.size() > 4 && !std::isnormal(value))) {
      add_long_decimal(text, value, style);
    } else {
      values.push_back(value);
    }
  }
  void set_row_weight(std::string_view text, NumberStyle style);

  /// What a row's label says: a class, or a target.
  struct Label {
    Index position = 0;
    bool wanted = true;
    bool missing = false;
    Cell target{};  ///< With its text only where the double may lose some of it.
  };
  Label label(std::string_view text, NumberStyle style, const RowRules& rules);
  /// Call it before the row is added to `kept`.
  void add_label(Label label, const RowRules& rules);

 private:
  bool add_unusual_cell(std::string_view text, NumberStyle style);
  void add_long_decimal(std::string_view text, double value, NumberStyle style);

  LabelTable spellings_;
  std::vector<Label> label_of_spelling_;
};

/// A file format, once its layout is known.
class RowParser {
 public:
  virtual ~RowParser() = default;

  /// Where to cut `lines` so that about `wanted` bytes of whole rows come first; 0 if the first
  /// row goes on past the end.
  virtual std::size_t cut(std::string_view lines, std::size_t wanted) const;
  /// Throws Error about the row at batch.lines.
  virtual void parse(std::string_view lines, RowBatch& batch) const = 0;
};

/// Throws an Error that names --encoding unless the text is UTF-8.
void require_utf8(std::string_view text);

}  // namespace hullsvm
