#include "data/read/table_parser.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "data/read/records.hpp"
#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

bool all_empty(std::span<const std::string_view> fields) {
  return std::all_of(fields.begin(), fields.end(), [](auto field) { return field.empty(); });
}

}  // namespace

std::size_t TableParser::cut(std::string_view lines, std::size_t wanted) const {
  const std::size_t at_line_end = RowParser::cut(lines, wanted);
  if (lines.substr(0, at_line_end).find('"') == std::string_view::npos) return at_line_end;
  RecordReader reader(lines, layout_.delimiter);  // A quoted cell may hold line breaks.
  while (lines.size() - reader.rest().size() < at_line_end && reader.next()) {
  }
  return lines.size() - reader.rest().size();
}

void TableParser::parse(std::string_view lines, RowBatch& batch) const {
  RecordReader reader(lines, layout_.delimiter);
  for (; reader.next(); batch.lines = reader.lines_read()) parse_row(reader.fields(), batch);
  if (!reader.rest().empty()) fail("a quote is never closed.");
}

void TableParser::parse_row(Fields fields, RowBatch& batch) const {
  if (all_empty(fields)) return;
  const std::size_t width = layout_.first_column + layout_.width;
  if (fields.size() < width || !all_empty(fields.subspan(width))) {
    if (fields.front().starts_with('#') || fields.front() == "\x1A") return;
    fail("this row has {}, but the table has {}.", count_of(fields.size(), "column"), width);
  }
  const Fields cells = fields.subspan(layout_.first_column);
  const Index ordinal = batch.rows_seen++;

  RowBatch::Label label;
  if (columns_.label) {
    label = batch.label(cells[*columns_.label], layout_.style, rules_);
    if (!label.wanted) return;
    if (label.missing && rules_.needs_labels) {
      if (rules_.drop_missing) return;
      refuse_cell(*columns_.label, cells[*columns_.label]);
    }
  }
  if (rules_.drop_missing && has_missing_cell(cells)) return;

  for (const Index column : columns_.features) {
    if (!batch.add_cell(cells[column], layout_.style)) refuse_cell(column, cells[column]);
  }
  if (columns_.weight) {
    const std::string_view weight = cells[*columns_.weight];
    if (is_missing(weight)) refuse_cell(*columns_.weight, weight);
    batch.set_row_weight(weight, layout_.style);
  }
  if (columns_.label) batch.add_label(std::move(label), rules_);
  batch.kept.push_back(ordinal);
}

bool TableParser::has_missing_cell(Fields cells) const {
  const auto missing = [&](Index column) { return is_missing(cells[column]); };
  return std::any_of(columns_.features.begin(), columns_.features.end(), missing) ||
         (columns_.weight && missing(*columns_.weight));
}

void TableParser::refuse_cell(Index column, std::string_view text) const {
  const std::string where = layout_.describe(column);
  if (is_missing(text)) {
    fail("{} has no value ({}). Use --drop-missing to leave such rows out.", where, quote(text));
  }
  require_utf8(text);
  if (looks_numeric(text)) {
    fail("{} is {}, but the decimal mark was taken to be \"{}\". Set it with --decimal.", where,
         quote(text), layout_.style.decimal);
  }
  if (!layout_.is_text[column]) {
    fail("{} is {}, which is not a number. Correct it, or choose other columns with --features.",
         where, quote(text));
  }
  fail("{} holds text ({}). Name the column of classes with --label, and choose the numeric ones{}",
       where, quote(text), numeric_choice());
}

std::string TableParser::numeric_choice() const {
  std::vector<std::string> numeric;
  bool has_gaps = columns_.label && layout_.has_gaps[*columns_.label];
  for (const Index feature : columns_.features) {
    if (layout_.is_text[feature]) continue;
    has_gaps = has_gaps || layout_.has_gaps[feature];
    const bool has_plain_name = !layout_.names.empty() && !layout_.names[feature].empty() &&
                                layout_.names[feature].find_first_of(",\"") == std::string::npos;
    numeric.push_back(has_plain_name ? layout_.names[feature] : std::to_string(feature + 1));
  }
  const std::string list = fmt::format("{}", fmt::join(numeric, ","));
  const bool drops = has_gaps && !rules_.drop_missing;
  constexpr std::size_t longest_list = 400;
  const bool helps = !list.empty() && list.size() <= longest_list;
  return fmt::format("{}: --features{}{}",
                     drops ? ", and leave out the rows with missing cells" : "",
                     helps ? ' ' + shell_word(list) : "", drops ? " --drop-missing" : "");
}

}  // namespace hullsvm
