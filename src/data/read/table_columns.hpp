#pragma once

#include <optional>
#include <vector>

#include "data/read/table_layout.hpp"

namespace hullsvm {

/// Which columns of a table play which part.
struct TableColumns {
  std::vector<Index> features;
  std::optional<Index> label;
  std::optional<Index> weight;
};

TableColumns training_columns(const TableLayout& layout, const ReadOptions& options);

/// The model's features by name if both files have headers, and else by position.
TableColumns query_columns(const TableLayout& layout, const Schema& schema,
                           const ReadOptions& options);

Schema schema_of(const TableLayout& layout, const TableColumns& columns);

}  // namespace hullsvm
