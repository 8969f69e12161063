#include <cstdio>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/report.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace hullsvm::cli {
namespace {

void predict(const PredictCommand& command) {
  const Model model = load_model(command.model);
  const ModelParts& parts = model.parts();
  if (parts.stopped_early && !command.quiet) {
    warn(command.model + " is from a run that stopped early.");
  }
  ReadOptions read = command.read;
  read.task = parts.task;
  const Dataset data = read_queries(command.data, parts.schema, read);
  const Stopwatch clock;
  Predictions predictions{model, data, model.decision_values(data)};
  if (command.probabilities) predictions.probabilities = model.probabilities(data);
  predictions.seconds = clock.seconds();
  if (command.json) return print(report_json(predictions));
  print(report_text(predictions, command.scores));
  if (command.quiet) return;
  if (command.probabilities || (command.scores && model.values_per_row() > 1)) {
    std::fputs(("Classes, in order: " + quote_list(parts.classes) + '\n').c_str(), stderr);
  }
  std::fputs(report_accuracy(predictions).c_str(), stderr);
}

}  // namespace

Exit run(const PredictCommand& command) {
  with_threads(command.threads, [&] { predict(command); });
  return Exit::done;
}

}  // namespace hullsvm::cli
