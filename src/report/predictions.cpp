#include <fmt/compile.h>

#include <algorithm>

#include "data/error_tally.hpp"
#include "report/fit_report.hpp"

namespace hullsvm {
namespace {

/// Calls visit(row) for each row of the file, with nothing for a row that had missing values.
template <class Visit>
void for_each_file_row(const Dataset& data, const Visit& visit) {
  std::size_t visited = 0;
  const auto skip_to = [&](std::size_t rows) {
    for (; visited < rows && data.read_options.classes.empty(); ++visited) visit(std::nullopt);
  };
  for (std::size_t i = 0; i < data.rows(); ++i, ++visited) {
    skip_to(data.row_number(i) - 1);
    visit(i);
  }
  skip_to(data.rows() + data.rows_left_out);
}

bool regresses(const Predictions& p) { return p.model.parts().task == Task::regress; }

std::span<const double> values_of(const Predictions& p, std::size_t row) {
  return std::span(p.values).subspan(row * p.model.values_per_row(), p.model.values_per_row());
}

std::span<const double> probabilities_of(const Predictions& p, std::size_t row) {
  const std::size_t width = p.probabilities.empty() ? 0 : p.model.parts().classes.size();
  return std::span(p.probabilities).subspan(row * width, width);
}

const std::string& label_of(const Predictions& p, std::size_t row) {
  return p.model.parts().classes[p.model.class_of(values_of(p, row))];
}

struct Tally {
  std::size_t labelled = 0;
  std::size_t right = 0;
  std::size_t foreign = 0;  ///< Of classes that the model does not have.

  /// If none of the labels is the model's, they are placeholders.
  bool has_labels() const { return labelled > foreign; }
  double accuracy() const { return static_cast<double>(right) / static_cast<double>(labelled); }
};

Tally tally(const Predictions& p) {
  const auto& known = p.model.parts().classes;
  Tally tally;
  for (std::size_t i = 0; i < p.data.labels.size() && !regresses(p); ++i) {
    const std::string& label = p.data.classes[p.data.labels[i]];
    if (label.empty()) continue;
    ++tally.labelled;
    tally.right += label == label_of(p, i) ? 1 : 0;
    tally.foreign += std::find(known.begin(), known.end(), label) == known.end() ? 1 : 0;
  }
  return tally;
}

ErrorTally tally_errors(const Predictions& p) {
  ErrorTally tally;
  for (std::size_t i = 0; i < p.data.targets.size() && regresses(p); ++i) {
    if (!std::isnan(p.data.targets[i])) tally.add(p.data.targets[i], p.values[i]);
  }
  return tally;
}

}  // namespace

std::string report_text(const Predictions& predictions, bool with_scores) {
  const Predictions& p = predictions;
  fmt::memory_buffer text;
  const auto add_numbers = [&](std::span<const double> values) {
    for (const double value : values)
      fmt::format_to(fmt::appender(text), FMT_COMPILE("\t{}"), value);
  };
  const std::size_t numbers = (with_scores ? p.model.values_per_row() : 0) +
                              (p.probabilities.empty() ? 0 : p.model.parts().classes.size());
  for_each_file_row(p.data, [&](std::optional<std::size_t> row) {
    if (!row) {
      for (std::size_t k = 0; k <= numbers; ++k)
        text.append(std::string_view(k > 0 ? "\tNA" : "NA"));
    } else if (regresses(p)) {
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), p.values[*row]);
    } else {
      text.append(label_of(p, *row));
    }
    if (row && with_scores) add_numbers(values_of(p, *row));
    if (row) add_numbers(probabilities_of(p, *row));
    text.push_back('\n');
  });
  return fmt::to_string(text);
}

std::string report_accuracy(const Predictions& predictions) {
  if (const ErrorTally errors = tally_errors(predictions); !errors.is_empty()) {
    return errors_text(errors.errors());
  }
  const Tally count = tally(predictions);
  if (!count.has_labels()) return "";
  return fmt::format(
      "Accuracy: {:.6g}% ({}/{}){}\n", 100 * count.accuracy(), count.right, count.labelled,
      count.foreign > 0
          ? fmt::format("; {} rows are of classes that the model does not have", count.foreign)
          : "");
}

std::string report_json(const Predictions& predictions) {
  const Predictions& p = predictions;
  const auto column = [&](const auto& entry) {
    Json entries = Json::array();
    for_each_file_row(p.data, [&](std::optional<std::size_t> row) {
      entries.push_back(row ? Json(entry(*row)) : Json());
    });
    return entries;
  };
  Json json = Json::object();
  if (!regresses(p)) {
    json["classes"] = p.model.parts().classes;
    json["labels"] = column([&](std::size_t row) { return label_of(p, row); });
  }
  json["scores"] = column([&](std::size_t row) {
    return p.model.values_per_row() == 1 ? Json(p.values[row]) : json_of(values_of(p, row));
  });
  if (!p.probabilities.empty()) {
    json["probabilities"] =
        column([&](std::size_t row) { return json_of(probabilities_of(p, row)); });
  }
  if (const Tally count = tally(p); count.has_labels()) json["accuracy"] = count.accuracy();
  if (const ErrorTally errors = tally_errors(p); !errors.is_empty())
    json.update(json_of(errors.errors()));
  json["seconds"] = {{"predict", p.seconds}};
  return to_text(json);
}

}  // namespace hullsvm
