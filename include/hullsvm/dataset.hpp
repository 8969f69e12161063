#pragma once

#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hullsvm/matrix.hpp"
#include "hullsvm/number.hpp"
#include "hullsvm/task.hpp"

namespace hullsvm {

/// How to read a file. Columns are given by name, or by number from 1.
struct ReadOptions {
  /// Regression reads the labels as numbers. For one class, a table need not have labels.
  Task task = Task::classify;
  std::optional<std::string> label{};  ///< Default: the last column.
  std::vector<std::string> features{};
  std::optional<std::string> weight{};
  std::vector<std::string> classes{};  ///< Keep these classes only, in this order.
  bool drop_missing = false;
  std::optional<bool> header{};
  std::optional<char> delimiter{};  ///< A space stands for any run of blanks.
  std::optional<char> decimal{};
  std::optional<std::string> encoding{};  ///< Default: UTF-8.
  bool as_doubles = false;                ///< Take each cell to mean its nearest double.
  bool beyond_doubles = false;  ///< Take cells past 1.8e308, which only exact work can use.
};

/// Where the features stood in a training file, so that a query file is read alike.
struct Schema {
  std::size_t features = 0;
  std::vector<std::string> feature_names;  ///< Empty without a header.
  std::string label_name;
  /// Positions in a table, not counting an index column.
  std::vector<Index> feature_positions;
  std::optional<Index> label_position;
  Index table_width = 0;            ///< 0 unless the rows came from a table.
  std::optional<Index> index_base;  ///< Set if the rows came from a sparse file.

  /// The header's name for a feature, else "column 3" or "feature 3".
  std::string feature_name(std::size_t feature) const;

  bool operator==(const Schema&) const = default;
};

/// What the doubles lose of the cells as written. Cells are counted as in Matrix::values().
struct WrittenCells {
  /// For cells of 16 to 19 digits, their last digits; 0 for other cells. May end early.
  std::vector<std::uint16_t> tails;
  /// Fractions, longer cells and cells too small for a double, in ascending order.
  std::vector<std::pair<std::size_t, std::string>> texts;
  /// Targets of more than 15 characters and fractions, by row.
  std::vector<std::pair<std::size_t, std::string>> targets;
};

struct Dataset {
  Matrix features;
  std::vector<std::string> classes;  ///< In order; with two, the last is positive.
  std::vector<Index> labels;         ///< Positions in `classes`; empty for unlabelled rows.
  std::vector<double> row_weights;   ///< Empty when all are 1.
  std::vector<double> targets;       ///< For regression, in place of labels. A query's may be NaN.

  std::string name = "the data";
  Schema schema;
  ReadOptions read_options;
  std::vector<Index> row_numbers;  ///< From 1, in the file; empty when no row was left out.
  std::size_t rows_left_out = 0;
  std::optional<WrittenCells> written;  ///< Empty when each double means itself.

  std::size_t rows() const { return features.rows(); }
  std::size_t row_number(std::size_t row) const {
    return row_numbers.empty() ? row + 1 : row_numbers[row];
  }
  /// The exact value of a row's `cell`-th stored cell.
  Rational exact_cell(std::size_t row, std::size_t cell) const;
  Rational exact_target(std::size_t row) const;
  /// A double taken from this data: its shortest decimal if the data is text, else itself.
  Rational exact_value(double value) const;
};

/// Rows given in memory. Classes are sorted as in a file.
Dataset make_dataset(Matrix features, const std::vector<std::string>& labels);
Dataset make_dataset(Matrix features, const std::vector<int>& labels);
/// Rows without labels: for one class, or with targets for regression.
Dataset make_unlabelled_dataset(Matrix features, std::vector<double> targets = {});
/// Rows of fractions. `labels` may be empty.
Dataset make_exact_dataset(const std::vector<std::vector<Rational>>& rows,
                           const std::vector<std::string>& labels);

/// Reads a table or a sparse file, which may end in .gz or .bz2; "-" is standard input. Throws
/// Error with the line and column.
Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options = {});
Dataset read_dataset(std::istream& stream, const std::string& name,
                     const ReadOptions& options = {});

/// Reads rows to predict, with or without labels, into the columns of a training file.
Dataset read_queries(const std::filesystem::path& path, const Schema& schema,
                     const ReadOptions& options = {});

}  // namespace hullsvm
