#pragma once

#include "data/read/row_batch.hpp"
#include "data/read/table_columns.hpp"

namespace hullsvm {

class TableParser final : public RowParser {
 public:
  TableParser(TableLayout layout, TableColumns columns, RowRules rules)
      : layout_(std::move(layout)), columns_(std::move(columns)), rules_(std::move(rules)) {}

  std::size_t cut(std::string_view lines, std::size_t wanted) const override;
  void parse(std::string_view lines, RowBatch& batch) const override;

 private:
  using Fields = std::span<const std::string_view>;

  void parse_row(Fields fields, RowBatch& batch) const;
  bool has_missing_cell(Fields cells) const;
  /// Options that leave out every column of text and every row with a missing value.
  std::string numeric_choice() const;
  [[noreturn]] void refuse_cell(Index column, std::string_view text) const;

  TableLayout layout_;
  TableColumns columns_;
  RowRules rules_;
};

}  // namespace hullsvm
