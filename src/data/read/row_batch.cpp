#include "data/read/row_batch.hpp"

#include <algorithm>

#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

Cell target_of(std::string_view text, NumberStyle style) {
  double value = 0;
  const bool is_plain = scan_decimal(text, style.decimal, value) == text.size();
  if (is_plain && text.size() <= digits_in_a_double) return {value, ""};
  if (is_plain && style.decimal == '.' && std::isnormal(value)) return {value, std::string(text)};
  if (auto cell = parse_cell(text, {style.decimal, style.stated})) return std::move(*cell);
  require_utf8(text);
  fail("the target is {}, which is not a number. Choose the column to fit with --label.",
       quote(text));
}

}  // namespace

void RowBatch::clear() {
  values.clear();
  written.tails.clear();
  written.texts.clear();
  indices.clear();
  row_ends.clear();
  row_weights.clear();
  labels.clear();
  targets.clear();
  written.targets.clear();
  kept.clear();
  rows_seen = 0;
  lines = 0;
}

bool RowBatch::add_unusual_cell(std::string_view text, NumberStyle style) {
  double value = 0;
  if (text.size() > 1 && text[0] == '+' && is_digit(text[1]) &&
      scan_decimal(text.substr(1), style.decimal, value) == text.size() - 1) {
    add_decimal(text, value, style);
    return true;
  }
  auto cell = parse_cell(text, style);
  if (!cell) return false;
  written.texts.emplace_back(values.size(), std::move(cell->plain));
  values.push_back(cell->value);
  return true;
}

void RowBatch::add_long_decimal(std::string_view text, double value, NumberStyle style) {
  const auto tail = tail_of(text, value);
  if (!tail) {
    std::string plain(text);
    std::replace(plain.begin(), plain.end(), style.decimal, '.');
    if (!std::isnormal(value) || plain.size() > limits::digits) parse_rational(plain);  // Limits.
    written.texts.emplace_back(values.size(), std::move(plain));
  } else if (*tail != 0) {
    written.tails.resize(values.size());
    written.tails.push_back(*tail);
  }
  values.push_back(value);
}

void RowBatch::set_row_weight(std::string_view text, NumberStyle style) {
  double weight = -1;
  if (text.empty() || scan_decimal(text, style.decimal, weight) != text.size()) {
    const auto cell = parse_cell(text, style);
    weight = cell ? cell->value : -1;
  }
  if (weight < 0) fail("the row weight {} is not a number of at least 0.", quote(text));
  row_weights.resize(kept.size(), 1.0);
  row_weights.push_back(weight);
}

RowBatch::Label RowBatch::label(std::string_view text, NumberStyle style, const RowRules& rules) {
  if (rules.has_targets) {
    const bool missing = is_missing(text);
    return {0, true, missing, missing ? Cell{std::nan(""), ""} : target_of(text, style)};
  }
  const std::vector<std::string>& wanted = rules.classes;
  const Index spelling = spellings_.intern(text);
  if (spelling == label_of_spelling_.size()) {
    require_utf8(text);
    if (text.find('\n') != std::string_view::npos) {
      fail("the label {} has a line break in it. Is a quote unmatched?", quote(text));
    }
    const std::string name = canonical_label(text, style.decimal);
    const bool named = std::find(wanted.begin(), wanted.end(), name) != wanted.end();
    const bool missing = !named && is_missing(text);
    label_of_spelling_.push_back(
        {missing ? 0 : classes.intern(name), named || wanted.empty(), missing});
  }
  return label_of_spelling_[spelling];
}

void RowBatch::add_label(Label label, const RowRules& rules) {
  if (!rules.has_targets)
    return labels.push_back(label.missing ? classes.intern("") : label.position);
  auto [value, text] = std::move(label.target);
  if (!text.empty()) written.targets.emplace_back(targets.size(), std::move(text));
  targets.push_back(value);
}

std::size_t RowParser::cut(std::string_view lines, std::size_t wanted) const {
  return lines.find('\n', std::min(wanted, lines.size() - 1)) + 1;
}

void require_utf8(std::string_view text) {
  if (is_utf8(text)) return;
  fail("{} is not UTF-8 text. Name the file's encoding, as in --encoding windows-1252.",
       quote(text));
}

}  // namespace hullsvm
