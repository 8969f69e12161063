#include <nlohmann/json.hpp>

#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

constexpr const char* lesson = "x,y,side\n0,0,no\n4,0,no\n0,3,no\n4,3,yes\n6,3,yes\n5,6,yes\n";

std::string noisy_rows(std::size_t rows) {
  Random random(1);
  std::string text;
  for (std::size_t i = 0; i < rows; ++i) {
    for (int j = 0; j < 6; ++j) text += std::to_string(random.normal()) + ",";
    text += i % 2 == 0 ? "a\n" : "b\n";
  }
  return text;
}

}  // namespace

TEST_CASE("bad input gives one message and exit code 2, and harms no file", "[cli]") {
  const auto [contents, message] = GENERATE(table<std::string, std::string>({
      {"", "d.csv: the file has no rows"},
      {"x,y,c\n", "d.csv: the file has no rows"},
      {"1,2,a\n3,4,a\n", "d.csv: every row is of the class \"a\""},

      {"1,cat\n2,dog\n3,Cat\n", "\"Cat\" and \"cat\" look like one class"},
      {"1,caf\u00e9\n2,tea\n3,cafe\u0301\n", "look like one class"},
      {"x,y,c\n1,2,a\n3,b\n5,6,b\n", "d.csv:3: this row has 2 columns, but the table has 3"},
      {"x,y,c\n1,2,a\n3,NaN,b\n",
       "d.csv:3: column \"y\" has no value (\"NaN\"). Use --drop-missing"},
      {"x,y,c\n1,2,a\n3,inf,b\n", "d.csv:3: column \"y\" is \"inf\""},
      {"x,y,c\n1,2,a\nthree,4,b\n5,6,b\n", "d.csv:3: column \"x\" is \"three\""},
      {"x,y,c\n1,2,a\n1e999999999,4,b\n", "d.csv:3: the exponent"},
      {"1 1:1\n-1 2000000000:1\n", "d.csv:2: a feature index is past the limit"},
  }));
  const Scratch scratch;
  scratch.write("d.csv", contents);
  scratch.write("model", "precious");
  const auto run = scratch.run("train d.csv -o model");
  CHECK(run.code == 2);
  CHECK_THAT(run.err, mentions(message));
  CHECK(std::count(run.err.begin(), run.err.end(), '\n') == 1);
  CHECK(run.out.empty());
  CHECK(scratch.read("model") == "precious");
}

TEST_CASE("bad usage names the option at fault", "[cli]") {
  const auto [options, message] = GENERATE(table<std::string, std::string>({
      {"--C 0", "--C 0 must be above 0"},
      {"--C one", "--C: \"one\" is not a number"},
      {"--C 1 --nu 0.5", "Give one of them"},
      {"--gamma 1", "--gamma goes with --kernel"},
      {"--loss squared", "needs --C"},
      {"--mu 1/4", "at least 1/3"},
      {"--kernel rbf --exact", "irrational"},
      {"--label kind", "The columns are \"x\", \"y\", \"side\""},
      {"--classes no,maybe", "no row has this label"},
      {"--plot picture.png", ".svg or .tex"},
      {"-o d.csv", "it is this command's input"},
      {"-o nowhere/model", "cannot write nowhere/model"},
      {"-o .", "it is a folder"},
      {"--frobnicate", "--frobnicate"},
  }));
  const Scratch scratch;
  scratch.write("d.csv", lesson);
  const auto run = scratch.run("train d.csv " + options);
  CHECK(run.code == 2);
  CHECK_THAT(run.err, mentions(message));
  CHECK(scratch.read("d.csv") == lesson);
}

TEST_CASE("a write that fails leaves every existing output as it was", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", lesson);
  scratch.write("model", "precious");
  // The model fits within this limit on file sizes, and the figure does not.
  const auto run = scratch.shell("ulimit -f 2; hullsvm train d.csv -o model --plot p.svg --quiet");
  CHECK(run.code == 2);
  CHECK_THAT(run.err, mentions("cannot write p.svg"));
  CHECK(scratch.read("model") == "precious");
  CHECK(scratch.shell("ls -A | grep -c hullsvm").out == "0\n");
}

TEST_CASE("a damaged model is refused", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", lesson);
  REQUIRE(scratch.run("train d.csv -o model").code == 0);
  const std::string model = scratch.read("model");
  std::string altered = model;
  altered.insert(altered.find("\"w\":[") + 5, "-");
  for (const auto& damaged : {model.substr(0, model.size() / 2), altered, std::string(lesson),
                              std::string(), model.substr(0, 38) + std::string(100'000, '[')}) {
    scratch.write("model", damaged);
    const auto run = scratch.run("predict model d.csv");
    CHECK(run.code == 2);
    CHECK_THAT(run.err, mentions("model: the model is damaged") || mentions("not a hullsvm model"));
  }
}

TEST_CASE("the report shows the textbook answer without rounding noise", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", lesson);
  const std::string report = scratch.shell("hullsvm train - --check < d.csv").out;
  for (const char* part : {"(0.5, 0.6666667)", "-3\n", "2.4\n", "(2.56, 1.08)", "agrees"}) {
    CHECK_THAT(report, mentions(part));
  }
  CHECK_THAT(scratch.run("train d.csv --exact").out, mentions("144/25 = 5.76"));
}

TEST_CASE("on overlap the report gives a command that works, and no model is written", "[cli]") {
  const Scratch scratch;
  scratch.write("my data.csv", std::string(lesson) + "1,1,yes\n");
  const auto run = scratch.run("train 'my data.csv' -o model");
  CHECK(run.code == 3);
  CHECK_FALSE(scratch.has("model"));
  CHECK(scratch.shell(run.out.substr(run.out.rfind("hullsvm train"))).code == 0);
  CHECK(scratch.has("model"));
}

TEST_CASE("predict matches columns by name, and gives a line for every row", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", lesson);
  REQUIRE(scratch.run("train d.csv -o model").code == 0);
  CHECK(scratch.run("predict model d.csv").err == "Accuracy: 100% (6/6)\n");
  scratch.write("q.csv", "note,y,x\nfirst,0,5\nsecond,5,0\nthird,NA,1\n");
  CHECK(scratch.run("predict model q.csv --drop-missing").out == "no\nyes\nNA\n");
  scratch.write("q.csv", "5,0\n0,5\n");
  CHECK(scratch.run("predict model q.csv").out == "no\nyes\n");
  scratch.write("q.csv", "x,z\n5,0\n");
  CHECK_THAT(scratch.run("predict model q.csv").err, mentions("needs column \"y\""));
}

TEST_CASE("a limit stops the run with bounds and a model marked as such", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", noisy_rows(3000));
  const std::string options = GENERATE("--kernel rbf --max-iterations 50", "--max-iterations 1",
                                       "--kernel rbf --max-seconds 0");
  const auto run = scratch.run("train d.csv --C 10 --json -o model " + options);
  CHECK(run.code == 4);
  CHECK(run.json()["status"] == "stopped");
  CHECK(run.json()["bounds"]["lower"] <= run.json()["bounds"]["upper"]);
  CHECK_THAT(scratch.run("predict model d.csv").err, mentions("stopped early"));
}

TEST_CASE("Ctrl-C stops the run with exit code 130 and the best model so far", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", noisy_rows(100'000));
  const auto run = scratch.shell(
      "timeout --preserve-status -s INT 2 hullsvm train d.csv --kernel rbf --C 1000 --json -o "
      "model");
  CHECK(run.code == 130);
  CHECK(run.json()["stop_reason"] == "interrupted");
  CHECK(scratch.has("model"));
}

TEST_CASE("verify exits with 1 on other data", "[cli]") {
  const Scratch scratch;
  scratch.write("d.csv", lesson);
  REQUIRE(scratch.run("train d.csv --certificate proof").code == 0);
  scratch.write("d.csv", std::string(lesson) + "3.5,3,yes\n");
  const auto run = scratch.run("verify proof d.csv");
  CHECK(run.code == 1);
  CHECK_THAT(run.out, mentions("row 7 is inside the margin"));
}

}  // namespace hullsvm::testing
