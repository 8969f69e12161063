#include <cstdio>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/report.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace hullsvm::cli {

Exit run(const PredictCommand& command) {
  const Model model = load_model(command.model);
  if (model.parts().stopped_early && !command.quiet) {
    warn(command.model + " is from a run that stopped early.");
  }
  with_threads(command.threads, [&] {
    const Dataset data = read_queries(command.data, model.parts().schema, command.read);
    const Stopwatch clock;
    const Predictions predictions{model, data, model.decision_values(data), clock.seconds()};
    if (command.json) return print(report_json(predictions));
    print(report_text(predictions, command.scores));
    if (!command.quiet) std::fputs(report_accuracy(predictions).c_str(), stderr);
  });
  return Exit::done;
}

}  // namespace hullsvm::cli
