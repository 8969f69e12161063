#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <map>

#include "data/read/cell.hpp"
#include "data/read/records.hpp"
#include "data/read/row_batch.hpp"
#include "data/read/text_blocks.hpp"
#include "format/json.hpp"
#include "format/words.hpp"
#include "hullsvm/exercise.hpp"
#include "hullsvm/names.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

using Row = std::map<std::string, std::string>;

constexpr std::array known_columns{
    "student", "kind", "seed", "p1", "p2", "q1", "q2", "w1", "w2", "b", "distance_squared"};

std::string cell_of(const Row& row, const std::string& column) {
  const auto found = row.find(column);
  return found == row.end() ? "" : found->second;
}

std::optional<Rational> number_in(const Row& row, const std::string& column) {
  const std::string text = cell_of(row, column);
  if (is_missing(text)) return std::nullopt;
  for (const char decimal : {'.', ','}) {
    if (const auto cell = parse_cell(text, {decimal})) return parse_rational(cell->plain);
  }
  fail("{} is {}, which is not a number", column, quote(text));
}

std::optional<std::vector<Rational>> point_in(const Row& row, const std::string& name) {
  const auto x = number_in(row, name + "1");
  const auto y = number_in(row, name + "2");
  return x && y ? std::optional(std::vector{*x, *y}) : std::nullopt;
}

/// One student's slip must not keep the others from being marked.
Mark mark_row(const Row& row, ExerciseKind usual) {
  Mark mark{cell_of(row, "student"), usual, cell_of(row, "seed"), {}};
  try {
    if (const auto kind = cell_of(row, "kind"); !kind.empty()) {
      mark.kind = from_name<ExerciseKind>(boost::to_lower_copy(kind));
    }
    const auto seed = number_in(row, "seed");
    if (!seed || denominator(*seed) != 1 || *seed < 0 || to_double(*seed) > 1e15) {
      fail("the seed is missing or no whole number");
    }
    mark.faults = faults_of(make_exercise(mark.kind, static_cast<std::uint64_t>(to_double(*seed))),
                            {point_in(row, "p"), point_in(row, "q"), point_in(row, "w"),
                             number_in(row, "b"), number_in(row, "distance_squared")});
  } catch (const Error& error) {
    mark.faults = {error.what()};
  }
  return mark;
}

/// Reads on to the header, which is the first row with a column named seed.
std::vector<std::string> read_header(RecordReader& reader) {
  while (reader.next()) {
    std::vector<std::string> names;
    for (const auto field : reader.fields()) {
      names.push_back(boost::to_lower_copy(std::string(field)));
    }
    if (names.size() > 1 && std::count(names.begin(), names.end(), "seed") > 0) return names;
  }
  return {};
}

std::vector<Mark> mark_rows(RecordReader& reader, const std::vector<std::string>& names,
                            ExerciseKind usual) {
  std::vector<Mark> marks;
  while (reader.next()) {
    const auto& fields = reader.fields();
    const auto is_filled = [](std::string_view field) { return !field.empty(); };
    if (std::none_of(fields.begin(), fields.end(), is_filled)) continue;
    std::for_each(fields.begin(), fields.end(), require_utf8);
    Row row;
    for (std::size_t j = 0; j < std::min(fields.size(), names.size()); ++j) {
      row[names[j]] = fields[j];
    }
    marks.push_back(mark_row(row, usual));
    if (std::any_of(
            fields.begin() + static_cast<std::ptrdiff_t>(std::min(fields.size(), names.size())),
            fields.end(), is_filled)) {
      marks.back().faults = {
          fmt::format("line {} has more cells than the header", reader.lines_read())};
    }
  }
  if (!reader.rest().empty()) fail("a quote after line {} is never closed.", reader.lines_read());
  return marks;
}

}  // namespace

std::vector<Mark> mark_answers(std::istream& table, const std::string& name, ExerciseKind usual,
                               const ReadOptions& options) {
  const TextBlocks text(table, name, options.encoding);
  if (!text.is_last()) fail("{}: a file of answers is limited to 2 MB.", name);
  for (const char delimiter : {',', ';', '\t', '|'}) {
    RecordReader reader(text.lines(), delimiter);
    const std::vector<std::string> names = read_header(reader);
    try {
      if (!names.empty()) return mark_rows(reader, names, usual);
    } catch (const Error& error) {
      fail("{}: {}", name, error.what());
    }
  }
  fail("{}: no header was found. The columns are {}.", name, fmt::join(known_columns, ", "));
}

std::string report_text(const std::vector<Mark>& marks) {
  Table table;
  table.add({"student", "kind", "seed", "mark", "why"});
  std::size_t right = 0;
  for (const Mark& mark : marks) {
    right += mark.faults.empty() ? 1 : 0;
    table.add({mark.student, name_of(mark.kind), mark.seed, mark.faults.empty() ? "right" : "wrong",
               fmt::format("{}", fmt::join(mark.faults, "; "))});
  }
  return fmt::format("{}\n{} of {} right.\n", table.text(), right,
                     count_of(marks.size(), "answer"));
}

std::string report_json(const std::vector<Mark>& marks) {
  Json list = Json::array();
  for (const Mark& mark : marks) {
    list.push_back({{"student", mark.student},
                    {"kind", name_of(mark.kind)},
                    {"seed", mark.seed},
                    {"right", mark.faults.empty()},
                    {"faults", mark.faults}});
  }
  return to_text({{"marks", std::move(list)}});
}

}  // namespace hullsvm
