#pragma once

#include "data/read/row_batch.hpp"

namespace hullsvm {

/// Whether these first lines of a file are of the form `label index:value ...`.
bool looks_sparse(std::string_view lines);

class SparseParser final : public RowParser {
 public:
  /// An index below `lowest_index` is an error.
  SparseParser(RowRules rules, Index lowest_index, const ReadOptions& options)
      : rules_(std::move(rules)),
        lowest_index_(lowest_index),

        style_{.beyond_doubles = options.beyond_doubles && !options.as_doubles} {}

  void parse(std::string_view lines, RowBatch& batch) const override;

 private:
  void parse_row(std::string_view line, RowBatch& batch) const;
  bool parse_features(std::string_view rest, RowBatch& batch) const;
  void add_index(std::uint64_t index, RowBatch& batch) const;

  RowRules rules_;
  Index lowest_index_;

  NumberStyle style_;
};

}  // namespace hullsvm
