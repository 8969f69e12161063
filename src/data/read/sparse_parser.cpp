#include "data/read/sparse_parser.hpp"

#include <algorithm>
#include <charconv>

#include "data/read/text_blocks.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string_view without_comment(std::string_view line) { return line.substr(0, line.find('#')); }

bool is_feature(std::string_view token) {
  const std::size_t colon = token.find(':');
  if (colon == std::string_view::npos || colon != token.rfind(':')) return false;
  const std::string_view key = token.substr(0, colon);
  return key == "qid" || key == "cost" ||
         (!key.empty() && std::all_of(key.begin(), key.end(), is_digit));
}

/// The line's features in ascending order, for the rare line that has them otherwise.
std::string sorted_features(std::string_view rest) {
  std::vector<std::pair<long, std::string_view>> features;
  for (auto token = take_token(rest); !token.empty(); token = take_token(rest)) {
    long index = -1;
    std::from_chars(token.data(), token.data() + token.size(), index);
    features.emplace_back(index, token);
  }
  std::sort(features.begin(), features.end());
  std::string sorted;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (i > 0 && features[i].first >= 0 && features[i].first == features[i - 1].first) {
      fail("feature {} occurs twice.", features[i].first);
    }
    sorted.append(features[i].second).push_back(' ');
  }
  return sorted;
}

void discard_unfinished_row(RowBatch& batch) {
  const std::size_t cells = batch.row_ends.empty() ? 0 : batch.row_ends.back();
  batch.values.resize(cells);
  batch.indices.resize(cells);
  auto& [tails, texts, targets] = batch.written;
  tails.resize(std::min(tails.size(), cells));
  while (!texts.empty() && texts.back().first >= cells) texts.pop_back();
  batch.row_weights.resize(std::min(batch.row_weights.size(), batch.kept.size()));
}

}  // namespace

bool looks_sparse(std::string_view lines) {
  constexpr int lines_to_try = 20;
  for (int tried = 0; tried < lines_to_try && !lines.empty();) {
    const std::string_view line = without_comment(take_line(lines));
    std::string_view rest = line;
    const std::string_view first = take_token(rest);
    const std::string_view second = take_token(rest);
    const bool delimited = line.find_first_of(",;") != std::string_view::npos;
    if (is_feature(second) && (!delimited || looks_numeric(first))) return true;
    if (is_feature(first) && second.empty() && !delimited) return true;
    if (delimited || !second.empty()) ++tried;
  }
  return false;
}

void SparseParser::parse(std::string_view lines, RowBatch& batch) const {
  for (; !lines.empty(); ++batch.lines) parse_row(without_comment(take_line(lines)), batch);
}

void SparseParser::parse_row(std::string_view line, RowBatch& batch) const {
  const std::string_view label_text = take_token(line);
  if (label_text.empty()) return;
  if (label_text.find(':') != std::string_view::npos) {
    fail("the line starts with {}, but a sparse row starts with its label.", quote(label_text));
  }
  const Index ordinal = batch.rows_seen++;
  auto label = batch.label(label_text, {}, rules_);
  if (!label.wanted) return;
  if (label.missing && rules_.needs_labels) {
    if (rules_.drop_missing) return;
    fail("the label has no value ({}). Use --drop-missing to leave such rows out.",
         quote(label_text));
  }

  const std::size_t first = batch.indices.size();
  bool complete = parse_features(line, batch);
  const auto row = std::span(batch.indices).subspan(first);
  if (complete && std::adjacent_find(row.begin(), row.end(), std::greater_equal()) != row.end()) {
    discard_unfinished_row(batch);
    complete = parse_features(sorted_features(line), batch);
  }
  if (!complete) return discard_unfinished_row(batch);
  batch.row_ends.push_back(batch.values.size());
  batch.add_label(std::move(label), rules_);
  batch.kept.push_back(ordinal);
}

/// False if the row is to be left out for a missing value.
bool SparseParser::parse_features(std::string_view rest, RowBatch& batch) const {
  for (skip_blanks(rest); !rest.empty(); skip_blanks(rest)) {
    std::uint64_t index = 0;
    std::size_t colon = 0;
    for (; colon < rest.size() && is_digit(rest[colon]); ++colon) {
      index = std::min<std::uint64_t>(index * 10 + static_cast<unsigned>(rest[colon] - '0'),
                                      limits::columns);
    }
    if (colon == 0 || colon == rest.size() || rest[colon] != ':') {
      const std::string_view token = take_token(rest);
      if (token.starts_with("cost:")) {
        batch.set_row_weight(token.substr(token.find(':') + 1), {});
      } else if (!token.starts_with("qid:")) {
        fail("{} is not of the form index:value.", quote(token));
      }
      continue;
    }
    add_index(index, batch);
    rest.remove_prefix(colon + 1);

    double value = 0;
    const std::size_t length = scan_decimal(rest, '.', value);
    if (length > 0 && (length == rest.size() || is_blank(rest[length]))) {
      batch.add_decimal(rest.substr(0, length), value, {});
      rest.remove_prefix(length);
      continue;
    }
    const std::string_view text = rest.empty() || is_blank(rest[0]) ? "" : take_token(rest);
    if (batch.add_cell(text, style_)) continue;
    if (!is_missing(text)) fail("feature {} is {}, which is not a number.", index, quote(text));
    if (rules_.drop_missing) return false;
    fail("feature {} has no value ({}). Use --drop-missing to leave such rows out.", index,
         quote(text));
  }
  return true;
}

void SparseParser::add_index(std::uint64_t index, RowBatch& batch) const {
  if (index >= limits::columns) {
    fail("a feature index is past the limit of {}.", limits::columns - 1);
  }
  if (index < lowest_index_) {
    fail("feature 0 occurs, but the model's features are numbered from 1.");
  }
  batch.indices.push_back(static_cast<Index>(index));
}

}  // namespace hullsvm
