#include <fmt/format.h>

#include "format/json.hpp"
#include "format/words.hpp"
#include "hullsvm/names.hpp"
#include "hullsvm/report.hpp"
#include "support/numerals.hpp"
#include "support/text.hpp"

namespace hullsvm {
namespace {

std::string value_text(const Trace& trace, const Rational& value) {
  return trace.arithmetic == Arithmetic::exact ? brief(value)
                                               : fmt::format("{:.4g}", to_double(value));
}

std::string rows_text(const Dataset& data, const std::vector<TracedRow>& traced) {
  std::vector<Index> rows;
  rows.reserve(traced.size());
  for (const auto& entry : traced) rows.push_back(entry.row);
  return list_rows(data, rows);
}

std::string weights_text(const Dataset& data, const Trace& trace, const TraceStep& step) {
  constexpr std::size_t most = 6;
  if (step.weights.size() > most) return "on " + count_of(step.weights.size(), "row");
  std::string text;
  for (const auto& [row, weight] : step.weights) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", data.row_number(row),
                        value_text(trace, weight));
  }
  return text;
}

std::string end_text(TraceEnd end) {
  constexpr std::array texts{"the bounds met",
                             "no step gained",
                             "step limit (--max-iterations)",
                             "the fractions grew past the size limit",
                             "time limit",
                             "interrupted"};
  return texts.at(static_cast<std::size_t>(end));
}

std::string steps_text(const Dataset& data, const Trace& trace) {
  const bool exact = trace.arithmetic == Arithmetic::exact;
  Table table;
  table.add({"step", "toward", "away", "length", "lower", "upper", exact ? "upper^2" : "",
             exact ? "digits" : "", "weights by row"});
  for (std::size_t k = 0; k < trace.steps.size(); ++k) {
    const TraceStep& step = trace.steps[k];
    table.add({std::to_string(k), rows_text(data, step.toward), rows_text(data, step.away),
               k == 0 ? "" : value_text(trace, step.length), brief(root(step.lower_squared)),
               brief(root(step.upper_squared)), exact ? brief(step.upper_squared) : "",
               exact ? std::to_string(step.digits) : "", weights_text(data, trace, step)});
  }
  return table.text() + '\n';
}

Json value_json(const Trace& trace, const Rational& value) {
  if (trace.arithmetic == Arithmetic::exact) return json_of(value);
  return trace.arithmetic == Arithmetic::digits50 ? Json(with_digits(value, 50))
                                                  : json_of(to_double(value));
}

Json step_json(const Dataset& data, const Trace& trace, const TraceStep& step) {
  const auto rows = [&](const std::vector<TracedRow>& traced) {
    Json list = Json::array();
    for (const auto& [row, weight] : traced) {
      list.push_back({{"row", data.row_number(row)}, {"weight", value_json(trace, weight)}});
    }
    return list;
  };
  Json json{{"toward", rows(step.toward)},
            {"away", rows(step.away)},
            {"length", value_json(trace, step.length)},
            {"weights", rows(step.weights)},
            {"lower", root(step.lower_squared)},
            {"upper", root(step.upper_squared)},
            {"lower_squared", value_json(trace, step.lower_squared)},
            {"upper_squared", value_json(trace, step.upper_squared)}};
  if (trace.arithmetic == Arithmetic::exact) json["digits"] = step.digits;
  return json;
}

}  // namespace

std::string report_text(const Dataset& data, const TraceComparison& comparison) {
  std::string text =
      fmt::format("{}{}: {}, {}.\n\n", describe(data), describe(comparison.options.algorithm),
                  describe(comparison.options.margin), describe(comparison.options.kernel));
  if (comparison.traces.size() == 1) text += steps_text(data, comparison.traces[0]);
  Table table;
  table.add({"arithmetic", "verdict", "steps", "lower", "upper", "error", "digits", "ended"});
  for (const Trace& trace : comparison.traces) {
    const TraceStep& last = trace.steps.back();
    const auto error = comparison.error_of(trace);
    const bool is_wrong =
        error && trace.verdict == (*comparison.distance_squared == 0 ? Separation::separable
                                                                     : Separation::overlap);
    table.add({name_of(trace.arithmetic), name_of(trace.verdict) + (is_wrong ? " (wrong)" : ""),
               std::to_string(trace.steps.size() - 1), brief(root(last.lower_squared)),
               brief(root(last.upper_squared)), error ? fmt::format("{:.2g}", *error) : "",
               last.digits > 0 ? std::to_string(last.digits) : "", end_text(trace.end)});
  }
  text += table.text();
  if (const auto& squared = comparison.distance_squared) {
    text += *squared == 0 ? "\nIn truth the hulls overlap.\n"
                          : fmt::format("\nThe true distance is {}, whose square is {}.\n",
                                        brief(root(*squared)), brief(*squared));
  }
  return text;
}

std::string report_json(const Dataset& data, const TraceComparison& comparison) {
  Json json{{"algorithm", name_of(comparison.options.algorithm)}};
  if (const auto& squared = comparison.distance_squared) {
    json["distance_squared"] = std::holds_alternative<Rbf>(comparison.options.kernel)
                                   ? with_digits(*squared, 60)
                                   : squared->str();
  }
  for (const Trace& trace : comparison.traces) {
    Json steps = Json::array();
    for (const TraceStep& step : trace.steps) steps.push_back(step_json(data, trace, step));
    json["traces"].push_back({{"arithmetic", name_of(trace.arithmetic)},
                              {"verdict", name_of(trace.verdict)},
                              {"end", name_of(trace.end)},
                              {"error", json_of(comparison.error_of(trace))},
                              {"steps", std::move(steps)}});
  }
  return to_text(json);
}

}  // namespace hullsvm
