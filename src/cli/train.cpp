

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/certificate.hpp"
#include "hullsvm/figure.hpp"
#include "hullsvm/report.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"

namespace hullsvm::cli {
namespace {

Exit exit_of(const Fit& fit, bool wants_certificate) {
  if (Watch::was_interrupted()) return Exit::interrupted;
  const bool lacks_folds =
      fit.options.folds && fit.model && (!fit.validation || fit.validation->unfinished_folds > 0);
  if (fit.status == Status::stopped || lacks_folds) return Exit::stopped;
  if ((fit.check && !fit.check->agrees) || (wants_certificate && fit.breaks_mercer)) {
    return Exit::check_failed;
  }
  return fit.status == Status::overlap ? Exit::overlap : Exit::done;
}

/// What the report would have said, for runs that do not print it.
void warn_of_trouble(const Fit& fit) {
  if (fit.breaks_mercer) warn("the kernel breaks Mercer's condition, so nothing is proved.");
  if (fit.check && !fit.check->agrees) warn("the cross-check failed: " + fit.check->mismatch + ".");
}

}  // namespace

Exit run(const TrainCommand& command) {
  Outputs outputs(command.data);
  OutputFile* model = outputs.open(command.model);
  OutputFile* certificate = outputs.open(command.certificate);
  OutputFile* plot = outputs.open(command.plot);

  const Stopwatch clock;
  Dataset data;
  with_threads(command.options.threads, [&] { data = read_dataset(command.data, command.read); });
  const ReportContext context{command.retry, clock.seconds()};
  const Fit fit = train(data, Watch(command.quiet).attach(command.options));

  const bool is_refuted = fit.check && !fit.check->agrees && !Watch::was_interrupted();
  const bool saves_model = fit.model && !is_refuted;
  const auto is_stopped = [](const Fit& own) { return own.status == Status::stopped; };
  const bool is_proved = !is_stopped(fit) &&
                         std::none_of(fit.pairs.begin(), fit.pairs.end(), is_stopped) &&
                         !fit.breaks_mercer && !is_refuted;
  if (model != nullptr && saves_model) model->stage(serialize(*fit.model));
  if (certificate != nullptr && is_proved) certificate->stage(serialize(certificate_of(data, fit)));
  if (plot != nullptr) plot->stage(draw(data, fit, command.figure).text_for(*command.plot));
  outputs.commit();

  if (command.json) {
    print(report_json(data, fit, context));
  } else if (!command.quiet) {
    print(report_text(data, fit, context));
  }
  if (command.json || command.quiet) warn_of_trouble(fit);
  if (model != nullptr && !saves_model) warn("no model was written to " + *command.model + ".");
  if (certificate != nullptr && !is_proved) {
    warn("nothing is proved, so no certificate was written to " + *command.certificate + ".");
  }
  return exit_of(fit, certificate != nullptr);
}

}  // namespace hullsvm::cli
