#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "format/json_text.hpp"
#include "hullsvm/certificate.hpp"
#include "hullsvm/files.hpp"

namespace hullsvm::cli {

Exit run(const VerifyCommand& command) {
  const Certificate certificate =
      parse_certificate(read_file(command.certificate), command.certificate);
  const Verdict verdict = verify(certificate, read_dataset(command.data, certificate.read_options));
  if (command.json) {
    print(to_text(
        {{"accepted", verdict.accepted}, {"exact", verdict.exact}, {"message", verdict.message}}));
  } else if (!command.quiet) {
    print(fmt::format("{} in {}: {}.\n", verdict.accepted ? "Accepted" : "Rejected",
                      verdict.exact ? "exact arithmetic" : "floating point", verdict.message));
  }
  return verdict.accepted ? Exit::done : Exit::check_failed;
}

}  // namespace hullsvm::cli
