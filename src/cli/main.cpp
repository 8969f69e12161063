#include <csignal>
#include <new>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "support/overloaded.hpp"

int main(int argc, char** argv) {
  using namespace hullsvm::cli;
  // A write past a file-size limit then fails like any other, and is cleaned up after.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto show = [](const Notice& notice) {
      print(notice.text);
      return Exit::done;
    };
    return static_cast<int>(
        std::visit(hullsvm::Overloaded{show, [](const auto& command) { return run(command); }},
                   parse_arguments({argv + 1, argv + argc})));
  } catch (const std::bad_alloc&) {
    warn("there is not enough memory for this input.");
  } catch (const std::exception& error) {
    warn(error.what());
  }
  return static_cast<int>(Exit::bad_input);
}
