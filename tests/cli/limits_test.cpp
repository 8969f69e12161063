#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("input past a limit is refused within two gigabytes", "[cli]") {
  const auto [command, message] = GENERATE(table<std::string, std::string>({
      {R"(printf '1 1:1\n2 2000000000:1\n' | hullsvm train -)",
       "a feature index is past the limit"},
      {R"(printf '1 1:1\n2 99999999:1\n' | hullsvm train - --scale standard)", "up to 30000000"},
      {R"(printf '1 1:1\n2 99999999:1\n' | hullsvm train - --plot f.svg)", "up to 30000000"},
      {R"(printf '1e999999999,a\n2,b\n' | hullsvm train - --exact)", "the exponent"},
      {R"(head -c 1000000000 /dev/zero | tr '\0' 1 | hullsvm train -)", "a row is longer"},
      {R"((printf '{"format":"hullsvm model","a":'; yes [ | head -c 999999) >m; hullsvm predict m m)",
       "nested more than 16"},
      {"seq 100000 | sed 's/.*/&,c&/' | hullsvm train -", "more than 10000 different"},
      {"seq 5000 | sed 's/.*/&,c&/' | hullsvm train -", "the limit is 1000"},
      {"mkfifo d.gz; (yes '1 1:1' | gzip >d.gz &); hullsvm train d.gz", "expands more than"},
  }));
#ifdef HULLSVM_SANITIZED  // The sanitizer itself reserves terabytes.
  const std::string limit;
#else
  const std::string limit = "ulimit -v 2000000; export MALLOC_ARENA_MAX=2; ";
#endif
  const auto run = Scratch().shell(limit + command);
  INFO(command);
  CHECK(run.code == 2);
  CHECK_THAT(run.err, mentions(message));
}

TEST_CASE("a model is whole or as it was, whenever its run is killed", "[cli]") {
  const Scratch scratch;
  scratch.run("generate blobs --rows 600 --columns 400 -o d.csv");
  const std::string train = "hullsvm train d.csv --kernel rbf --C 1 -o ";
  REQUIRE(scratch.shell(train + "whole").code == 0);
  for (int attempt = 0; attempt < 5; ++attempt) {
    scratch.write("model", "precious");
    // The kill comes as soon as the run begins to write.
    scratch.shell("rm -f .hullsvm-*; " + train + "model & while kill -0 $! 2>&-; " +
                  "do [ -e .hullsvm-* ] && kill -9 $!; done; wait");
    const std::string left = scratch.read("model");
    CHECK((left == "precious" || left == scratch.read("whole")));
  }
}

TEST_CASE("a full disk is reported, and a closed pipe does not cost the model", "[cli]") {
  const Scratch scratch;
  const std::string train = "hullsvm train " + source("demos/data/iris.csv") + " --C 1 ";
  scratch.write("model", "precious");
  CHECK_THAT(scratch.shell(train + "-o model --certificate /dev/full").err, mentions("No space"));
  CHECK(scratch.read("model") == "precious");
  scratch.shell(train + "-o model --json | true");
  CHECK(load_model(scratch.path("model")).parts().classes.size() == 3);
}

}  // namespace hullsvm::testing
