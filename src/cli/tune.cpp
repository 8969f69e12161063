#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/error.hpp"
#include "hullsvm/report.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace hullsvm::cli {

Exit run(const TuneCommand& command) {
  Outputs outputs(command.data);
  OutputFile* model = outputs.open(command.model);
  OutputFile* plot = outputs.open(command.plot);

  const Stopwatch clock;
  Dataset data;
  with_threads(command.options.threads, [&] { data = read_dataset(command.data, command.read); });
  const ReportContext context{"", clock.seconds()};
  Tuning tuning;
  try {
    tuning = tune(data, {Watch(command.quiet).attach(command.options), command.cs, command.gammas});
  } catch (const Error& error) {
    if (!Watch::was_interrupted()) throw;
    warn(error.what());
    return Exit::interrupted;
  }
  if (model != nullptr && tuning.fit.model) model->stage(serialize(*tuning.fit.model));
  if (plot != nullptr) plot->stage(draw(tuning, command.figure).text_for(*command.plot));
  outputs.commit();

  if (command.json) {
    print(report_json(data, tuning, context));
  } else if (!command.quiet) {
    print(report_text(data, tuning));
    if (model == nullptr) print("\nAdd -o MODEL to save it.\n");
  }
  return exit_of(tuning.stop_reason || tuning.fit.status == Status::stopped);
}

}  // namespace hullsvm::cli
