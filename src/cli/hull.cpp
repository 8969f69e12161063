#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/report.hpp"

namespace hullsvm::cli {

Exit run(const HullCommand& command) {
  Outputs outputs(command.data);
  OutputFile* plot = outputs.open(command.plot);
  const Dataset data = read_dataset(command.data, command.read);
  const std::vector<Hull> hulls = class_hulls(data);
  if (plot != nullptr) plot->stage(draw_hulls(data, {}, command.figure).text_for(*command.plot));
  outputs.commit();
  if (command.json) {
    print(report_json(data, hulls));
  } else if (!command.quiet) {
    print(report_text(data, hulls));
  }
  return Exit::done;
}

}  // namespace hullsvm::cli
