#include "data/read/table_columns.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <unordered_map>

#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

class ColumnFinder {
 public:
  explicit ColumnFinder(const TableLayout& layout) : layout_(layout) {
    for (Index i = 0; i < layout.names.size(); ++i) positions_.emplace(layout.names[i], i);
  }

  std::optional<Index> by_name(const std::string& name) const {
    const auto [first, last] = positions_.equal_range(name);
    if (first == last) return std::nullopt;
    if (std::next(first) != last) {
      fail("several columns are named {}. Give the column's number instead.", quote(name));
    }
    return first->second;
  }

  Index by_name_or_number(std::string_view option, const std::string& given) const {
    const std::string text(trim(given));
    if (const auto named = by_name(text)) return *named;
    std::size_t number = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr == end && number >= 1 &&
        number <= layout_.width) {
      return static_cast<Index>(number - 1);
    }
    if (layout_.names.empty()) {
      fail("{} {}: the file has no header, so give a number from 1 to {}.", option, quote(text),
           layout_.width);
    }
    fail("{} {}: there is no such column. The columns are {}.", option, quote(text),
         quote_list(layout_.names));
  }

  std::vector<Index> features(const std::vector<std::string>& given) const {
    std::vector<Index> columns;
    columns.reserve(given.size());
    for (const auto& text : given) columns.push_back(by_name_or_number("--features", text));
    return columns;
  }

 private:
  const TableLayout& layout_;
  std::unordered_multimap<std::string, Index> positions_;
};

std::vector<Index> first_columns(std::size_t count) {
  std::vector<Index> columns(count);
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

void require_distinct(const TableLayout& layout, const TableColumns& columns) {
  std::vector<Index> used = columns.features;
  if (columns.label) used.push_back(*columns.label);
  if (columns.weight) used.push_back(*columns.weight);
  std::sort(used.begin(), used.end());
  if (const auto twice = std::adjacent_find(used.begin(), used.end()); twice != used.end()) {
    fail(
        "{} is used twice among the label, the features and the weight. The label is the last "
        "column unless --label names another.",
        layout.describe(*twice));
  }
}

TableColumns query_columns_by_position(const TableLayout& layout, const Schema& schema,
                                       std::size_t features) {
  if (layout.width == schema.table_width) {
    return {schema.feature_positions, schema.label_position, {}};
  }
  if (layout.width == features) return {first_columns(features), {}, {}};
  if (layout.width == features + 1) return {first_columns(features), Index(features), {}};
  fail("the file has {}, but the model needs {}. Choose them with --features.",
       count_of(layout.width, "column"), count_of(features, "feature"));
}

}  // namespace

TableColumns training_columns(const TableLayout& layout, const ReadOptions& options) {
  const ColumnFinder finder(layout);
  TableColumns columns{finder.features(options.features), {}, {}};
  if (options.weight) columns.weight = finder.by_name_or_number("--weight", *options.weight);
  const auto last = static_cast<Index>(layout.width - 1);
  columns.label = options.label ? finder.by_name_or_number("--label", *options.label)
                                : last - (columns.weight == last && last > 0 ? 1 : 0);
  if (options.task == Task::one_class && !options.label) {
    const bool is_feature =
        std::count(columns.features.begin(), columns.features.end(), columns.label) > 0;
    if (is_feature || !layout.ends_with_classes || columns.label != last || last == 0)
      columns.label.reset();
  }
  if (options.features.empty()) {
    columns.features = first_columns(layout.width);
    std::erase_if(columns.features, [&](Index column) {
      return column == columns.label || column == columns.weight;
    });
  }
  if (columns.features.empty()) {
    fail(
        "there is a label but no feature column. If columns were not told apart, use --delimiter.");
  }
  require_distinct(layout, columns);
  return columns;
}

TableColumns query_columns(const TableLayout& layout, const Schema& schema,
                           const ReadOptions& options) {
  const ColumnFinder finder(layout);
  const bool by_name = !layout.names.empty() && !schema.feature_names.empty();
  const bool same_header =
      by_name && layout.width == schema.table_width &&
      std::equal(schema.feature_names.begin(), schema.feature_names.end(),
                 schema.feature_positions.begin(), schema.feature_positions.end(),
                 [&](const auto& name, Index position) { return layout.names[position] == name; });
  TableColumns columns;
  if (!options.features.empty()) {
    columns.features = finder.features(options.features);
    if (columns.features.size() != schema.features) {
      fail("--features names {}, but the model needs {}.",
           count_of(columns.features.size(), "column"), schema.features);
    }
  } else if (same_header) {
    columns.features = schema.feature_positions;
  } else if (by_name) {
    for (const auto& name : schema.feature_names) {
      const auto column = finder.by_name(name);
      if (!column) {
        fail("the model needs column {}, but the columns are {}. Choose them with --features.",
             quote(name), quote_list(layout.names));
      }
      columns.features.push_back(*column);
    }
  } else {
    columns = query_columns_by_position(layout, schema, schema.features);
  }
  if (by_name && schema.label_position) columns.label = finder.by_name(schema.label_name);
  if (options.label) columns.label = finder.by_name_or_number("--label", *options.label);
  require_distinct(layout, columns);
  return columns;
}

Schema schema_of(const TableLayout& layout, const TableColumns& columns) {
  Schema schema;
  schema.features = columns.features.size();
  schema.feature_positions = columns.features;
  schema.label_position = columns.label;
  schema.table_width = static_cast<Index>(layout.width);
  if (!layout.names.empty()) {
    for (const Index column : columns.features) {
      schema.feature_names.push_back(layout.names[column]);
    }
    if (columns.label) schema.label_name = layout.names[*columns.label];
  }
  return schema;
}

}  // namespace hullsvm
