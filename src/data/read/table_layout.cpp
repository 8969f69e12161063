#include "data/read/table_layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "data/read/records.hpp"
#include "data/read/row_batch.hpp"
#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

struct Record {
  std::vector<std::string> fields;
  std::size_t line = 0;  // From 1.
  std::size_t begin = 0;

  std::string_view at(std::size_t column) const {
    return column < fields.size() ? std::string_view(fields[column]) : "";
  }
  std::size_t filled() const {
    return fields.size() - static_cast<std::size_t>(std::count(fields.begin(), fields.end(), ""));
  }
  bool has_number() const { return std::any_of(fields.begin(), fields.end(), looks_numeric); }
};
using Records = std::span<const Record>;

/// The first records that are not blank.
std::vector<Record> sample_records(std::string_view lines, char delimiter) {
  constexpr std::size_t most_records = 200;
  constexpr std::size_t fewest_records = 12;
  constexpr std::size_t enough_bytes = 16 << 10;
  std::vector<Record> sample;
  RecordReader reader(lines, delimiter);
  while (sample.size() < most_records) {
    Record record{{}, reader.lines_read() + 1, lines.size() - reader.rest().size()};
    if ((record.begin > enough_bytes && sample.size() >= fewest_records) || !reader.next()) break;
    record.fields.assign(reader.fields().begin(), reader.fields().end());
    if (record.filled() > 0) sample.push_back(std::move(record));
  }
  return sample;
}

/// The commonest number of fields in rows with numbers, and how many rows have it. Of equally
/// common ones, the first.
std::pair<std::size_t, std::size_t> usual_width(Records sample) {
  std::map<std::size_t, std::size_t> counts;
  for (const Record& record : sample) {
    if (record.has_number() && !record.at(0).starts_with('#')) ++counts[record.fields.size()];
  }
  std::pair<std::size_t, std::size_t> usual{0, 0};
  for (const Record& record : sample) {
    const std::size_t width = record.fields.size();
    if (counts[width] > usual.second) usual = {width, counts[width]};
  }
  return usual;
}

char find_delimiter(std::string_view lines) {
  // The comma follows the others, because it may be their decimal mark.
  char best = ',';
  std::size_t best_count = 0;
  for (const char candidate : {'\t', ';', '|', ',', ' '}) {
    if (lines.find(candidate) == std::string_view::npos) continue;
    const auto sample = sample_records(lines, candidate);
    const auto [width, count] = usual_width(sample);
    if (width < 2) continue;
    if (2 * count > sample.size()) return candidate;
    if (count > best_count) std::tie(best, best_count) = std::pair(candidate, count);
  }
  return best;
}

std::vector<bool> numeric_columns(Records rows, std::size_t width) {
  std::vector<bool> numeric(width);
  for (std::size_t column = 0; column < width; ++column) {
    int balance = 0;
    bool any = false;
    for (const Record& record : rows) {
      if (record.fields.size() < width || is_missing(record.at(column))) continue;
      const bool is_number = looks_numeric(record.at(column));
      balance += is_number ? 1 : -1;
      any = any || is_number;
    }
    numeric[column] = any && balance >= 0;
  }
  return numeric;
}

/// Whether the fields from `first` to `last` are 0, 1, 2, ..., as pandas names columns.
bool counts_from_zero(const Record& record, std::size_t first, std::size_t last) {
  for (std::size_t column = first; column < last; ++column) {
    if (record.at(column) != std::to_string(column - first)) return false;
  }
  return last >= first + 2;
}

bool is_whole_number(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

/// Whether the first record that fills the table is a header. Throws if it could be either.
bool is_header(Records records, std::size_t width, const std::string& name) {
  const Record& first = records.front();
  const Records rest = records.subspan(1);
  if (!first.has_number()) {
    // Marks such as "NA" with a label at most are a row of data.
    const auto named = std::count_if(first.fields.begin(), first.fields.end(),
                                     [](const std::string& cell) { return !is_missing(cell); });
    return named > 1 || static_cast<std::size_t>(named) == first.filled();
  }
  const auto numeric = numeric_columns(rest, width);
  const bool has_index = first.at(0).empty();
  if (has_index && counts_from_zero(first, 1, std::max<std::size_t>(width - 1, 3))) return true;

  const auto recurs = [&](std::size_t column) {
    return std::any_of(rest.begin(), rest.end(),
                       [&](const Record& other) { return other.at(column) == first.at(column); });
  };
  const bool whole_numbers_below = std::all_of(rest.begin(), rest.end(), [](const Record& other) {
    return other.at(0).find('.') == std::string_view::npos;
  });
  const bool numbered = counts_from_zero(first, 0, width)
                            ? width > 2 || !whole_numbers_below
                            : counts_from_zero(first, 0, width - 1) && !recurs(width - 1) &&
                                  !looks_numeric(first.at(width - 1)) && rest.size() > 3;
  if (numbered) {
    fail("{}:{}: this first row counts 0, 1, ... and may be a header. Use --header or --no-header.",
         name, first.line);
  }
  for (std::size_t column = 0; column < width; ++column) {
    const std::string_view cell = first.at(column);
    if (!numeric[column] || is_missing(cell) || looks_numeric(cell)) continue;
    fail("{}:{}: column {} is {}, which is not a number. If this row is a header, use --header.",
         name, first.line, column + 1, quote(cell));
  }
  return false;
}

/// How many records are titles or comments above the header or the first row.
std::size_t count_titles(Records sample, std::size_t width) {
  std::size_t widest = 0;
  for (const Record& record : sample) {
    if (record.has_number()) widest = std::max(widest, std::min(record.filled(), width));
  }
  const auto fills_table = [&](const Record& record) { return record.filled() + 1 >= widest; };
  const auto may_be_header = [&](const Record& record) {
    return !record.has_number() && fills_table(record) && (record.filled() > 1 || widest == 1);
  };
  // A header stands directly above the data, and anything narrower above it is a title.
  for (std::size_t i = 0; i + 1 < sample.size(); ++i) {
    const Record& record = sample[i];
    const bool comment = record.at(0).starts_with('#');
    if (record.has_number() && !comment && record.filled() >= widest) break;
    const Record& next = sample[i + 1];
    const bool superseded = may_be_header(next) && (comment || next.filled() > record.filled() ||
                                                    next.line > record.line + 1);
    if (may_be_header(record) && !superseded) return i;
  }
  const auto first_row = std::find_if(sample.begin(), sample.end(), [](const Record& record) {
    return (record.has_number() || is_missing(record.at(0))) && !record.at(0).starts_with('#');
  });
  return first_row == sample.end() ? 0 : static_cast<std::size_t>(first_row - sample.begin());
}

char find_decimal_mark(Records rows, char delimiter, const std::string& name) {
  const Record* ambiguous = nullptr;
  std::string_view ambiguous_cell;
  bool has_point = false;
  for (const Record& record : rows) {
    for (const std::string& cell : record.fields) {
      if (cell.find_first_of(".,") == std::string::npos) continue;
      const bool with_point = reads_as_number(cell, {'.'});
      const bool with_comma = !with_point && reads_as_number(cell, {','});
      if (with_point && !may_group_thousands(cell, '.')) return '.';
      if (with_comma && !may_group_thousands(cell, ',')) return ',';
      has_point = has_point || with_point;
      if (with_comma && ambiguous == nullptr) {
        ambiguous = &record;
        ambiguous_cell = cell;
      }
    }
  }
  if (ambiguous != nullptr && (delimiter != ';' || has_point)) {
    fail(
        "{}:{}: the comma in {} may be a decimal mark or group thousands. Use --decimal , or "
        "--decimal . to say which mark the file uses.",
        name, ambiguous->line, quote(ambiguous_cell));
  }
  return delimiter == ';' && !has_point ? ',' : '.';
}

bool holds_few_whole_numbers(Records rows, std::size_t column) {
  constexpr std::size_t few = 10;
  std::set<std::string> values;
  for (const Record& row : rows) {
    const std::string value = canonical_label(row.at(column));
    if (!is_whole_number(value.substr(value.starts_with('-') ? 1 : 0))) return false;
    values.insert(value);
  }
  return values.size() <= std::min(few, rows.size() / 2);
}

/// Sets the columns' range and names, leaving out an index column and empty columns at the ends.
void find_columns(const Record* header, Records rows, std::size_t width, TableLayout& layout) {
  std::vector<std::string> names = header != nullptr ? header->fields : std::vector<std::string>();
  const auto all_rows = [&](auto test) { return std::all_of(rows.begin(), rows.end(), test); };
  const auto is_empty = [&](std::size_t column) {
    return (column >= names.size() || names[column].empty()) &&
           all_rows([&](const Record& row) { return row.at(column).empty(); });
  };
  while (width > 1 && is_empty(width - 1)) --width;
  while (layout.first_column + 1 < width && is_empty(layout.first_column)) ++layout.first_column;

  if (header != nullptr) {
    if (names.size() + 1 == width) names.insert(names.begin(), "");  // R's write.table.
    while (names.size() > width && names.back().empty()) names.pop_back();
    if (names.size() != width) {
      fail("the header has {}, but the rows have {}.", count_of(names.size(), "column"), width);
    }
    if (names[0].starts_with("# ")) names[0].erase(0, 2);  // NumPy's savetxt.
    const auto is_index = [&](std::size_t column) {
      return (names[column].empty() || names[column] == "Unnamed: 0") &&
             all_rows([&](const Record& row) {
               return is_whole_number(row.at(column)) || !looks_numeric(row.at(column));
             });
    };
    while (layout.first_column + 1 < width && is_index(layout.first_column)) ++layout.first_column;
    layout.names.assign(names.begin() + static_cast<long>(layout.first_column), names.end());
    std::for_each(layout.names.begin(), layout.names.end(), require_utf8);
  }
  layout.width = width - layout.first_column;
  for (std::size_t column = layout.first_column; column < width; ++column) {
    layout.is_text.push_back(
        all_rows([&](const Record& row) { return !looks_numeric(row.at(column)); }));
    layout.has_gaps.push_back(
        !all_rows([&](const Record& row) { return !is_missing(row.at(column)); }));
  }
  layout.ends_with_classes = layout.is_text.back() || holds_few_whole_numbers(rows, width - 1);
}

}  // namespace

std::string TableLayout::describe(std::size_t column) const {
  if (names.empty() || names[column].empty()) return fmt::format("column {}", column + 1);
  return "column " + quote(names[column]);
}

TableLayout find_layout(std::string_view lines, const std::string& name,
                        const ReadOptions& options) {
  TableLayout layout;
  layout.delimiter = options.delimiter ? *options.delimiter : find_delimiter(lines);
  const auto sample = sample_records(lines, layout.delimiter);
  std::size_t width = usual_width(sample).first;
  if (width == 0) {
    if (lines.find('"') != std::string_view::npos && sample.empty()) {
      fail("{}: a quote in the first row is never closed.", name);
    }
    fail("{}: the file has no rows{}.", name, sample.empty() ? "" : " with numbers");
  }

  Records rows = Records(sample).subspan(count_titles(sample, width));
  const Record* header = nullptr;
  if (options.header ? *options.header : is_header(rows, width, name)) {
    header = &rows.front();
    rows = rows.subspan(1);
    if (rows.empty()) fail("{}: the file has no rows below its header.", name);
    // With a few ragged rows, the header tells which are the wrong ones.
    const auto as_wide = [&](const Record& row) {
      return row.fields.size() == header->fields.size();
    };
    if (std::any_of(rows.begin(), rows.end(), as_wide)) width = header->fields.size();
  }
  layout.preamble_bytes = rows.front().begin;
  layout.preamble_lines = rows.front().line - 1;
  try {
    find_columns(header, rows, width, layout);
  } catch (const Error& error) {
    fail("{}:{}: {}", name, header->line, error.what());
  }
  layout.style = options.decimal ? NumberStyle{*options.decimal, true}
                                 : NumberStyle{find_decimal_mark(rows, layout.delimiter, name)};
  layout.style.beyond_doubles = options.beyond_doubles && !options.as_doubles;
  return layout;
}

}  // namespace hullsvm
