#include <sstream>

#include "hullsvm/files.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("every command that the manual shows succeeds", "[cli]") {
  int commands = 0;
  for (const char* page :
       {"README.md", "docs/exact.md", "docs/teaching.md", "docs/command-line.md"}) {
    const Scratch scratch;
    std::filesystem::create_directory_symlink(source("demos"), scratch.path("demos"));
    std::istringstream lines(read_file(source(page)));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("$ ")) continue;
      const auto run = scratch.shell(line.substr(2));
      INFO(line << '\n' << run.err);
      CHECK(run.code == 0);
      ++commands;
    }
  }
  CHECK(commands > 10);
}

TEST_CASE("a model and a certificate of format version 1 open", "[cli]") {
  const Scratch scratch;
  std::filesystem::copy(source("tests/fixtures"), scratch.path(""));
  std::filesystem::copy(source("demos/lesson/data/outlier.csv"), scratch.path("d.csv"));
  for (const std::string kind : {"linear", "rbf"}) {
    CHECK(scratch.run("verify " + kind + "-1.certificate d.csv").code == 0);
    CHECK_THAT(scratch.run("predict " + kind + "-1.model d.csv").err, mentions("(13/14)"));
  }
}

}  // namespace hullsvm::testing
