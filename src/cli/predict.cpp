#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/model.hpp"
#include "support/parallel.hpp"

namespace hullsvm::cli {
namespace {

/// One line for each row of the file. Rows left out for missing values get "NA".
void print_predictions(const Model& model, const Dataset& data, const std::vector<double>& values,
                       const PredictCommand& command) {
  fmt::memory_buffer text;
  std::size_t printed = 0;
  const auto skip_to = [&](std::size_t lines) {
    for (; printed < lines && command.read.classes.empty(); ++printed) {
      text.append(std::string_view(command.scores ? "NA\tNA\n" : "NA\n"));
    }
  };
  for (std::size_t i = 0; i < data.rows(); ++i, ++printed) {
    skip_to(data.row_number(i) - 1);
    text.append(model.label_of(values[i]));
    if (command.scores) fmt::format_to(std::back_inserter(text), "\t{}", values[i]);
    text.push_back('\n');
  }
  skip_to(data.rows() + data.rows_left_out);
  print({text.data(), text.size()});
}

void report_accuracy(const Model& model, const Dataset& data, const std::vector<double>& values) {
  const auto& known = model.parts().classes;
  std::size_t labelled = 0;
  std::size_t right = 0;
  std::size_t foreign = 0;
  for (std::size_t i = 0; i < data.labels.size(); ++i) {
    const std::string& label = data.classes[data.labels[i]];
    if (label.empty()) continue;
    ++labelled;
    right += label == model.label_of(values[i]) ? 1 : 0;
    foreign += std::find(known.begin(), known.end(), label) == known.end() ? 1 : 0;
  }
  if (labelled == foreign) return;  // Placeholders, not labels.
  fmt::print(stderr, "Accuracy: {:.6g}% ({}/{}){}\n",
             100.0 * static_cast<double>(right) / static_cast<double>(labelled), right, labelled,
             foreign > 0 ? fmt::format("; {} rows are of classes that the model does not have", foreign) : "");
}

}  // namespace

Exit run(const PredictCommand& command) {
  const Model model = load_model(command.model);
  if (model.parts().stopped_early && !command.quiet) {
    warn(command.model + " is from a run that stopped early.");
  }
  with_threads(command.threads, [&] {
    const Dataset data = read_queries(command.data, model.parts().schema, command.read);
    const std::vector<double> values = model.decision_values(data);
    print_predictions(model, data, values, command);
    if (!command.quiet) report_accuracy(model, data, values);
  });
  return Exit::done;
}

}  // namespace hullsvm::cli
