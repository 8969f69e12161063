#include <fmt/format.h>

#include <algorithm>

#include "format/json.hpp"
#include "hullsvm/report.hpp"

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
  for (std::size_t i = 0; i < p.data.labels.size(); ++i) {
    const std::string& label = p.data.classes[p.data.labels[i]];
    if (label.empty()) continue;
    ++tally.labelled;
    tally.right += label == p.model.label_of(p.values[i]) ? 1 : 0;
    tally.foreign += std::find(known.begin(), known.end(), label) == known.end() ? 1 : 0;
  }
  return tally;
}

}  // namespace

std::string report_text(const Predictions& predictions, bool with_scores) {
  fmt::memory_buffer text;
  for_each_file_row(predictions.data, [&](std::optional<std::size_t> row) {
    text.append(row ? std::string_view(predictions.model.label_of(predictions.values[*row]))
                    : "NA");
    if (with_scores) text.append(row ? fmt::format("\t{}", predictions.values[*row]) : "\tNA");
    text.push_back('\n');
  });
  return fmt::to_string(text);
}

std::string report_accuracy(const Predictions& predictions) {
  const Tally count = tally(predictions);
  if (!count.has_labels()) return "";
  return fmt::format(
      "Accuracy: {:.6g}% ({}/{}){}\n", 100 * count.accuracy(), count.right, count.labelled,
      count.foreign > 0
          ? fmt::format("; {} rows are of classes that the model does not have", count.foreign)
          : "");
}

std::string report_json(const Predictions& predictions) {
  Json labels = Json::array();
  Json scores = Json::array();
  for_each_file_row(predictions.data, [&](std::optional<std::size_t> row) {
    labels.push_back(row ? Json(predictions.model.label_of(predictions.values[*row])) : Json());
    scores.push_back(row ? Json(predictions.values[*row]) : Json());
  });
  Json json{{"labels", std::move(labels)}, {"scores", std::move(scores)}};
  if (const Tally count = tally(predictions); count.has_labels()) {
    json["accuracy"] = count.accuracy();
  }
  json["seconds"] = {{"predict", predictions.seconds}};
  return to_text(json);
}

}  // namespace hullsvm
