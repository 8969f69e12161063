#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"
#include "hullsvm/report.hpp"

namespace hullsvm::cli {

Exit run(const HullCommand& command) {
  const Dataset data = read_dataset(command.data, command.read);
  const std::vector<Hull> hulls = class_hulls(data);
  print(command.json ? report_json(data, hulls) : report_text(data, hulls));
  return Exit::done;
}

}  // namespace hullsvm::cli
