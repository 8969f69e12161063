#include <algorithm>
#include <sstream>

#include "hullsvm/files.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("every command that the manual shows succeeds", "[cli]") {
  int commands = 0;
  for (const char* page : {"README.md", "docs/exact.md", "docs/teaching.md", "docs/command-line.md",
                           "docs/everyday.md"}) {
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

TEST_CASE("models and certificates of every format version open", "[cli]") {
  const auto [name, accuracy] = GENERATE(table<std::string, std::string>({
      {"linear-1", "(13/14)"},
      {"rbf-1", "(13/14)"},
      {"linear-2", "(13/14)"},
      {"rbf-2", "(13/14)"},
      {"pairs-2", "(8/14)"},
      {"regress-2", "Mean squared error: 2.75032"},
      {"one-class-2", ""},
  }));
  const std::string stem = source("tests/fixtures/" + name);
  const std::string data = source("demos/lesson/data/outlier.csv");
  const Scratch scratch;
  CHECK(scratch.run("verify " + stem + ".certificate " + data).code == 0);
  const auto run = scratch.run("predict " + stem + ".model " + data);
  CHECK(std::count(run.out.begin(), run.out.end(), '\n') == 14);
  CHECK_THAT(run.err, mentions(accuracy));
}

}  // namespace hullsvm::testing
