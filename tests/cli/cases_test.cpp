// Every case of tests/cases/expected.json, through the program.

#include <nlohmann/json.hpp>

#include "hullsvm/files.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

using nlohmann::json;

json cases() { return json::parse(read_file(source("tests/cases/expected.json"))); }
std::string case_path(const std::string& name) { return "'" + source("tests/cases/" + name) + "'"; }

std::string options_for(const std::string& name) {
  if (name == "zero_weight.csv") return " --weight weight";
  return name.ends_with("iris.csv") ? " --classes setosa,versicolor" : "";
}

/// An exact result must be the same text; a double must be within 1e-6 of the largest entry.
void check_numbers(json actual, json expected, bool exact) {
  INFO(actual << " should be " << expected);
  if (exact || expected.is_null()) {
    CHECK(actual == expected);
    return;
  }
  if (!expected.is_array()) {
    actual = json::array({actual});
    expected = json::array({expected});
  }
  std::vector<double> wanted;
  for (const auto& text : expected) wanted.push_back(to_double(fraction(text)));
  const double size = largest_difference(wanted, std::vector<double>(wanted.size()));
  CHECK(largest_difference(actual.get<std::vector<double>>(), wanted) <= 1e-6 * size);
}

void check_case(const std::string& name, const std::string& options, const json& expected) {
  for (const bool exact : {true, false}) {
    INFO(name << options << (exact ? " --exact" : ""));
    const Scratch scratch;
    const auto run = scratch.run("train " + case_path(name) + options_for(name) + options +
                                 " --json --check --certificate proof" + (exact ? " --exact" : ""));
    const bool separable = expected["separable"];
    REQUIRE(run.code == (separable ? 0 : 3));
    const json result = run.json();
    CHECK(result["status"] == (separable ? "optimal" : "overlap"));
    CHECK(result["check"]["agrees"] == true);
    check_numbers(result["distance_squared"], expected["dist2"], exact);
    if (expected.contains("w")) {
      check_numbers(result["w"], expected["w"], exact);
      check_numbers(result["b"], expected["b"], exact);
    }
    const auto& points = result["nearest_points"];
    if (!separable) {
      CHECK(points["positive"] == points["negative"]);
    } else if (expected.contains("nearest_pos") && expected.value("nearest_pair_unique", true)) {
      check_numbers(points["positive"], expected["nearest_pos"], exact);
      check_numbers(points["negative"], expected["nearest_neg"], exact);
    }
    if (expected.contains("rows_on_margin")) {
      const auto on_margin = expected["rows_on_margin"].get<std::vector<int>>();
      for (const auto& support : result["support"]) {
        CHECK(std::count(on_margin.begin(), on_margin.end(), support["row"].get<int>() - 1) == 1);
      }
    }
    CHECK(scratch.run("verify proof " + case_path(name)).code == 0);
  }
}

}  // namespace

TEST_CASE("every hard-margin and file case has its known answer", "[cli]") {
  const json all = cases();
  int checked = 0;
  for (const auto& item : all.items()) {
    const json& expected = item.value();
    if (!expected.contains("separable")) continue;
    check_case(item.key(), "", expected);
    if (expected.contains("as_doubles")) {
      check_case(item.key(), " --as-doubles", expected["as_doubles"]);
    }
    ++checked;
  }
  CHECK(checked == 31);
}

TEST_CASE("the reduced-hull cases have their known answers, by nu and by mu", "[cli]") {
  const json all = cases();
  for (const std::string name : {"nu_too_large.csv", "nu_too_small.csv"}) {
    for (const auto& item : all[name]["reduced_hull"].items()) {
      const std::string& key = item.key();  // As in "nu=2/5 (mu=1/2)".
      const std::size_t open = key.find('(');
      for (const auto& margin :
           {key.substr(0, open), key.substr(open + 1, key.size() - open - 2)}) {
        check_case(name, " --offset bisector --" + margin, item.value());
      }
    }
  }
}

TEST_CASE("unscaled overlapping columns reach the known soft margin", "[cli]") {
  const json expected = cases()["unscaled_overlap.csv"]["soft_margin"];
  for (const bool exact : {true, false}) {
    const json result = Scratch()
                            .run("train --json --C 1 " + case_path("unscaled_overlap.csv") +
                                 (exact ? " --exact" : ""))
                            .json();
    for (const char* key : {"w", "b", "objective"}) {
      check_numbers(result[key], expected[key], exact);
    }
    json alphas;
    for (const auto& support : result["support"]) alphas.push_back(support["alpha"]);
    check_numbers(alphas, expected["alpha"], exact);
  }
}

TEST_CASE("too large a nu is refused with the range that is allowed", "[cli]") {
  const auto run = Scratch().run("train --nu 0.5 " + case_path("nu_too_large.csv"));
  CHECK(run.code == 2);
  CHECK_THAT(run.err,
             mentions("at most " + cases()["nu_too_large.csv"]["nu_max"].get<std::string>()));
}

TEST_CASE("a missing value in a sparse file is refused with its place", "[cli]") {
  const auto run = Scratch().run("train " + case_path("nan_value.svm"));
  CHECK(run.code == 2);
  CHECK_THAT(run.err, mentions("nan_value.svm:2: feature 1 has no value"));
}

TEST_CASE("a query keeps the model's index base", "[cli]") {
  const Scratch scratch;
  REQUIRE(scratch.run("train -o m " + case_path("zero_based.svm")).code == 0);
  std::istringstream lines(
      scratch.run("predict --scores m " + case_path("zero_based_query.svm")).out);
  std::vector<double> scores;
  for (double label = 0, score = 0; lines >> label >> score;) scores.push_back(score);
  check_numbers(scores, cases()["zero_based_query.svm"]["decision_values"], false);
}

}  // namespace hullsvm::testing
