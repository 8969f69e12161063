#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/terminal.hpp"

namespace hullsvm::cli {

Exit run(const ConvertCommand& command) {
  Outputs outputs(command.model);
  OutputFile* output = outputs.open(command.output);
  const auto [text, notes] = convert(load_model(command.model), command.format);
  output->stage(text);
  outputs.commit();
  for (const std::string& note : notes) warn(note);
  return Exit::done;
}

}  // namespace hullsvm::cli
