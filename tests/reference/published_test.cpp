// Published and LIBSVM results on public data sets, which the project does not ship. These run when
// HULLSVM_PUBLIC_DATA names their folder.

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "hullsvm/tune.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

std::filesystem::path public_file(const std::string& name) {
  const char* folder = std::getenv("HULLSVM_PUBLIC_DATA");
  REQUIRE(folder != nullptr);
  return std::filesystem::path(folder) / name;
}

int count_right(const Model& model, const std::string& name) {
  const Dataset test = read_queries(public_file(name), model.parts().schema);
  const auto labels = model.predict(test);
  int count = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    count += labels[i] == test.classes[test.labels[i]] ? 1 : 0;
  }
  return count;
}

}  // namespace

TEST_CASE("dual objectives and offsets are LIBSVM's", "[.reference]") {
  const auto [name, options, objective, b] = GENERATE(table<std::string, TrainOptions, double,
                                                            std::optional<double>>(
      {{"heart_scale", {.kernel = Rbf{1.0 / 13}, .margin = SoftMargin{}}, 100.877292, -0.424508},
       {"heart_scale", {.margin = SoftMargin{}}, 92.473359, 1.049100},
       {"heart_scale",
        {.kernel = Polynomial{.degree = 3}, .margin = SoftMargin{0.1}},
        1.620236,
        0.827570},
       {"a1a", {.kernel = Rbf{0.05}, .margin = SoftMargin{}}, 567.786753, {}},
       {"fourclass", {.kernel = Rbf{0.001}, .margin = SoftMargin{10.0}}, 112.478982, {}},
       {"a9a", {.kernel = Rbf{0.05}, .margin = SoftMargin{}}, 10725.85, {}},
       {"cod-rna.zscore", {.margin = SoftMargin{}}, 10358.03, {}}}));
  INFO(name);
  const Dataset data = read_dataset(public_file(name));
  const Fit fit = train(data, options);
  CHECK(*fit.solution.dual_objective == Approx(objective).epsilon(1e-6));
  if (b) CHECK(*fit.solution.b == Approx(*b).margin(1e-3));
  require_verified(data, fit);
}

TEST_CASE("nu 0.5 on heart_scale has LIBSVM's C and offset", "[.reference]") {
  const Fit fit = train(read_dataset(public_file("heart_scale")),
                        {.kernel = Rbf{1.0 / 13}, .margin = NuMargin{}});
  CHECK(*fit.solution.c == Approx(0.465965).epsilon(1e-5));
  CHECK(*fit.solution.b == Approx(-0.226564).margin(1e-3));
}

TEST_CASE("svmguide1 gives the table of the guide by Hsu, Chang and Lin", "[.reference]") {
  const auto [options, right] = GENERATE(table<TrainOptions, int>(
      {{{.kernel = Rbf{0.25}, .margin = SoftMargin{}}, 2677},
       // The guide has 3846, as has LIBSVM at its default tolerance. One row's decision value is
       // 0.0002, and at a tolerance of 1e-6 LIBSVM gives 3845 too.
       {{.kernel = Rbf{0.25}, .margin = SoftMargin{}, .scale = Scale::minmax}, 3845},
       {{.kernel = Rbf{2.0}, .margin = SoftMargin{2.0}, .scale = Scale::minmax}, 3875}}));
  const Fit fit = train(read_dataset(public_file("svmguide1")), options);
  CHECK(count_right(*fit.model, "svmguide1.t") == right);
}

TEST_CASE("tuning raw svmguide1 reaches 96.5 percent", "[.reference]") {
  const Tuning tuning = tune(read_dataset(public_file("svmguide1")));
  CHECK(count_right(*tuning.fit.model, "svmguide1.t") >= 3860);
}

TEST_CASE("one against one has LIBSVM's accuracy under its rule for ties", "[.reference]") {
  const auto [name, c, gamma, right] = GENERATE(table<std::string, double, double, int>(
      {{"dna.scale", 8, 1.0 / 64, 1132}, {"satimage.scale", 16, 1, 1826}}));
  const Dataset data = read_dataset(public_file(name));
  const Fit fit = train(data, {.kernel = Rbf{gamma}, .margin = SoftMargin{c}});
  require_verified(data, fit);
  const Model as_libsvm = parse_model(convert(*fit.model, ModelFormat::libsvm).text, name);
  CHECK(std::abs(count_right(as_libsvm, name + ".t") - right) <= 2);
}

TEST_CASE("regression on housing_scale has LIBSVM's objective and offset", "[.reference]") {
  const Dataset data = read_dataset(public_file("housing_scale"), {.task = Task::regress});
  const Fit fit = train(data, {.task = Task::regress,
                               .kernel = Rbf{1.0 / 13},
                               .margin = SoftMargin{10.0},
                               .tube = {.epsilon = 0.5}});
  CHECK(*fit.solution.dual_objective == Approx(12261.599657).epsilon(1e-6));
  CHECK(*fit.solution.b == Approx(28.741045).margin(1e-3));
  require_verified(data, fit);
}

TEST_CASE("a model of SVMlight gives SVMlight's decision values", "[.reference]") {
  const Model model = load_model(public_file("heart_scale.svmlight-model"));
  const Dataset data = read_queries(public_file("heart_scale"), model.parts().schema);
  std::ifstream file(public_file("heart_scale.svmlight-predictions"));
  const std::vector<double> expected{std::istream_iterator<double>(file), {}};
  CHECK(largest_difference(model.decision_values(data), expected) < 1e-5);
}

TEST_CASE("mushrooms is separable and banknote is not, with evidence", "[.reference]") {
  const auto [name, status] = GENERATE(table<std::string, Status>(
      {{"mushrooms", Status::optimal}, {"banknote.csv", Status::overlap}}));
  const Dataset data = read_dataset(public_file(name));
  const Fit fit = train(data, {.exact = GENERATE(false, true)});
  CHECK(fit.status == status);
  require_verified(data, fit);
}

}  // namespace hullsvm::testing
