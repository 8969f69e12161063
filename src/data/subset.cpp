#include "data/subset.hpp"

#include "data/written.hpp"

namespace hullsvm {
namespace {

WrittenCells written_part(const Dataset& data, std::span<const Index> rows) {
  WrittenCells part;
  const WrittenCells& whole = *data.written;
  for (std::size_t k = 0; !whole.targets.empty() && k < rows.size(); ++k) {
    if (const auto* text = kept_text(whole.targets, rows[k])) part.targets.emplace_back(k, *text);
  }
  if (whole.tails.empty() && whole.texts.empty()) return part;
  for (const Index row : rows) {
    for (std::size_t cell = data.features.first_cell(row); cell < data.features.first_cell(row + 1);
         ++cell) {
      if (const std::string* text = kept_text(whole.texts, cell)) {
        part.texts.emplace_back(part.tails.size(), *text);
      }
      part.tails.push_back(kept_tail(whole, cell));
    }
  }
  return part;
}

}  // namespace

Dataset subset(const Dataset& data, std::span<const Index> rows) {
  Dataset part;
  part.features = data.features.select(rows);
  part.classes = data.classes;
  part.name = data.name;
  part.schema = data.schema;
  part.read_options = data.read_options;
  part.rows_left_out = data.rows_left_out + data.rows() - std::min(data.rows(), rows.size());
  for (const Index row : rows) {
    if (!data.labels.empty()) part.labels.push_back(data.labels[row]);
    if (!data.targets.empty()) part.targets.push_back(data.targets[row]);
    if (!data.row_weights.empty()) part.row_weights.push_back(data.row_weights[row]);
    part.row_numbers.push_back(static_cast<Index>(data.row_number(row)));
  }
  if (data.written) part.written = written_part(data, rows);
  return part;
}

std::vector<std::vector<Index>> rows_by_class(const Dataset& data) {
  std::vector<std::vector<Index>> rows(data.classes.size());
  for (Index i = 0; i < data.labels.size(); ++i) {
    if (data.row_weights.empty() || data.row_weights[i] > 0) rows.at(data.labels[i]).push_back(i);
  }
  return rows;
}

bool equal_as_written(const Dataset& data, Index a, Index b) {
  const RowView first = data.features.row(a);
  const RowView second = data.features.row(b);
  if (squared_distance(first, second) > 0) return false;
  const auto cells_of = [&](Index row) {
    std::vector<std::pair<Index, Rational>> cells;
    for (std::size_t cell = 0; cell < data.features.row(row).size(); ++cell) {
      Rational value = data.exact_cell(row, cell);
      if (value != 0) cells.emplace_back(data.features.row(row).column(cell), std::move(value));
    }
    return cells;
  };
  return cells_of(a) == cells_of(b);
}

}  // namespace hullsvm
