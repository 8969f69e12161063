// Reads a file block by block: slices of each block are parsed in parallel and joined in order.

#include <algorithm>
#include <iostream>
#include <numeric>

#include "data/read/sparse_parser.hpp"
#include "data/read/table_parser.hpp"
#include "data/read/text_blocks.hpp"
#include "hullsvm/dataset.hpp"
#include "support/fail.hpp"
#include "support/input_file.hpp"
#include "support/limits.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t slice_bytes = std::size_t{128} << 10;

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

class FileReader {
 public:
  /// `schema` is null for training data. `size` is the stream's length in bytes, or 0.
  FileReader(std::istream& stream, const std::string& name, const ReadOptions& options,
             const Schema* schema, std::uintmax_t size)
      : blocks_(stream, name, options.encoding), options_(options), schema_(schema), size_(size) {
    data_.name = name;
    data_.read_options = options;
    data_.written.emplace();
    if (options.task == Task::regress && !options.classes.empty()) {
      fail("--classes chooses rows by their class, and a regression has none.");
    }
    for (const auto& label : options.classes) wanted_.push_back(canonical_label(trim(label)));
  }

  Dataset read() && {
    if (!options_.delimiter && looks_sparse(blocks_.lines())) {
      read_sparse();
    } else {
      read_table();
    }
    finish_labels();
    if (!data_.row_weights.empty()) data_.row_weights.resize(rows_, 1.0);
    if (options_.as_doubles) data_.written.reset();
    data_.rows_left_out = rows_seen_ - rows_;
    return std::move(data_);
  }

 private:
  RowRules rules() const {
    return {wanted_, options_.drop_missing, schema_ == nullptr && options_.task != Task::one_class,
            options_.task == Task::regress};
  }

  void read_table() {
    const TableLayout layout = find_layout(blocks_.lines(), data_.name, options_);
    TableColumns columns;
    try {
      columns = schema_ != nullptr ? query_columns(layout, *schema_, options_)
                                   : training_columns(layout, options_);
    } catch (const Error& error) {
      fail("{}: {}", data_.name, error.what());
    }
    data_.schema = schema_of(layout, columns);
    lines_ = layout.preamble_lines;
    read_rows(TableParser(layout, columns, rules()), layout.preamble_bytes);
    data_.features = Matrix::dense(rows_, columns.features.size(), std::move(values_));
  }

  void read_sparse() {
    if (options_.label || options_.weight || !options_.features.empty()) {
      fail(
          "{}: --label, --features and --weight choose columns of a table, but this file is in "
          "the sparse format.",
          data_.name);
    }
    const Index lowest = schema_ != nullptr ? schema_->index_base.value_or(1) : 0;
    starts_.push_back(0);
    read_rows(SparseParser(rules(), lowest, options_), 0);

    Index smallest = 1;
    std::size_t end = 0;
    for (const Index index : indices_) {
      smallest = std::min(smallest, index);
      end = std::max<std::size_t>(end, index + 1);
    }
    const Index base = schema_ != nullptr ? lowest : smallest;
    for (Index& index : indices_) index -= base;
    data_.schema.index_base = base;
    data_.schema.features = std::max<std::size_t>(end, base + 1) - base;
    data_.features = Matrix::sparse(data_.schema.features, std::move(starts_), std::move(indices_),
                                    std::move(values_));
  }

  void read_rows(const RowParser& parser, std::size_t used) {
    std::vector<RowBatch> batches;
    for (bool first = true; !blocks_.lines().empty(); first = false) {
      const auto slices = cut_slices(parser, used);
      batches.resize(std::max(batches.size(), slices.size()));
      parallel_for(slices.size(), [&](std::size_t i) {
        batches[i].clear();
        try {
          parser.parse(slices[i], batches[i]);
        } catch (const Error& error) {
          batches[i].error = error.what();
        }
      });
      if (first && used > 0) reserve(std::span(batches).first(slices.size()), used);
      for (std::size_t i = 0; i < slices.size(); ++i) join(batches[i]);
      blocks_.advance(std::exchange(used, 0));
    }
  }

  std::vector<std::string_view> cut_slices(const RowParser& parser, std::size_t& used) const {
    std::vector<std::string_view> slices;
    while (used < blocks_.lines().size()) {
      const std::string_view rest = blocks_.lines().substr(used);
      std::size_t length = parser.cut(rest, slice_bytes);
      if (length == 0 && !blocks_.is_last()) break;
      if (length == 0) length = rest.size();
      slices.push_back(rest.substr(0, length));
      used += length;
    }
    return slices;
  }

  /// Makes room for the whole file, going by its first block, so that nothing is copied later.
  void reserve(std::span<const RowBatch> batches, std::size_t bytes) {
    constexpr double headroom = 1.15;
    const double blocks =
        headroom * std::max(1.0, static_cast<double>(size_) / static_cast<double>(bytes));
    const auto reserve_like = [&](auto& whole, auto part_of) {
      std::size_t count = 1;
      for (const RowBatch& batch : batches) count += part_of(batch).size();
      whole.reserve(static_cast<std::size_t>(blocks * static_cast<double>(count)));
    };
    reserve_like(values_, std::mem_fn(&RowBatch::values));
    reserve_like(indices_, std::mem_fn(&RowBatch::indices));
    reserve_like(starts_, std::mem_fn(&RowBatch::row_ends));
    reserve_like(data_.labels, std::mem_fn(&RowBatch::labels));
  }

  void join(RowBatch& batch) {
    if (batch.error) fail("{}:{}: {}", data_.name, lines_ + batch.lines + 1, *batch.error);
    if (rows_seen_ + batch.rows_seen > limits::rows) {
      fail("{}: the file has more rows than the limit of {}.", data_.name, limits::rows);
    }
    join_written_cells(batch.written);
    for (const std::size_t end : batch.row_ends) starts_.push_back(values_.size() + end);
    append(values_, batch.values);
    append(indices_, batch.indices);
    append(data_.targets, batch.targets);
    if (!batch.row_weights.empty()) {
      data_.row_weights.resize(rows_, 1.0);
      append(data_.row_weights, batch.row_weights);
    }
    join_labels(batch);
    if (rows_ + batch.kept.size() < rows_seen_ + batch.rows_seen) {
      auto& numbers = data_.row_numbers;
      while (numbers.size() < rows_) numbers.push_back(static_cast<Index>(numbers.size() + 1));
      for (const Index kept : batch.kept) numbers.push_back(Index(rows_seen_) + kept + 1);
    }
    rows_ += batch.kept.size();
    rows_seen_ += batch.rows_seen;
    lines_ += batch.lines;
  }

  void join_written_cells(WrittenCells& more) {
    auto& [tails, texts, targets] = *data_.written;
    if (options_.as_doubles) return;
    for (auto& [row, text] : more.targets) targets.emplace_back(rows_ + row, std::move(text));
    if (!more.tails.empty()) {
      tails.reserve(values_.capacity());
      tails.resize(values_.size());
      append(tails, more.tails);
    }
    for (auto& [cell, text] : more.texts) {
      texts.emplace_back(values_.size() + cell, std::move(text));
    }
  }

  void join_labels(const RowBatch& batch) {
    std::vector<Index> position;
    for (const auto& name : batch.classes.names()) position.push_back(classes_.intern(name));
    if (classes_.names().size() > limits::classes) {
      fail(
          "{}: the label column has more than {} different values. Choose the column of classes "
          "with --label, or fit numbers with --task regress.",
          data_.name, limits::classes);
    }
    for (const Index label : batch.labels) data_.labels.push_back(position[label]);
  }

  void finish_labels() {
    data_.classes = classes_.names();
    for (const auto& name : wanted_) {
      if (std::count(wanted_.begin(), wanted_.end(), name) > 1) {
        fail("--classes names {} twice.", quote(name));
      }
      if (std::count(data_.classes.begin(), data_.classes.end(), name) == 0 && schema_ == nullptr) {
        fail("{}: --classes {}: no row has this label. The labels are {}.", data_.name, quote(name),
             quote_list(data_.classes));
      }
    }
    if (rows_ == 0 && schema_ == nullptr) fail("{}: every row has a missing value.", data_.name);
    order_classes(data_, wanted_);
  }

  TextBlocks blocks_;
  const ReadOptions& options_;
  const Schema* schema_;
  std::uintmax_t size_;
  std::vector<std::string> wanted_;

  Dataset data_;
  LabelTable classes_;
  std::vector<double> values_;
  std::vector<Index> indices_;
  std::vector<std::size_t> starts_;
  std::size_t rows_ = 0;
  std::size_t rows_seen_ = 0;
  std::size_t lines_ = 0;
};

Dataset read_path(const std::filesystem::path& path, const ReadOptions& options,
                  const Schema* schema) {
  if (path == "-") return FileReader(std::cin, "standard input", options, schema, 0).read();
  const auto stream = open_input(path);
  std::error_code no_size;
  const auto size = std::filesystem::file_size(path, no_size);
  return FileReader(*stream, path.string(), options, schema, no_size ? 0 : size).read();
}

}  // namespace

Dataset read_dataset(const std::filesystem::path& path, const ReadOptions& options) {
  return read_path(path, options, nullptr);
}

Dataset read_dataset(std::istream& stream, const std::string& name, const ReadOptions& options) {
  return FileReader(stream, name, options, nullptr, 0).read();
}

Dataset read_queries(const std::filesystem::path& path, const Schema& schema,
                     const ReadOptions& options) {
  return read_path(path, options, &schema);
}

}  // namespace hullsvm
