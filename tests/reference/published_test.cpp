// Published and LIBSVM results on public data sets, which the project does not ship. These run when
// HULLSVM_PUBLIC_DATA names their folder.

#include <cstdlib>

#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

std::filesystem::path public_file(const std::string& name) {
  const char* folder = std::getenv("HULLSVM_PUBLIC_DATA");
  REQUIRE(folder != nullptr);
  return std::filesystem::path(folder) / name;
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
  const Dataset test = read_dataset(public_file("svmguide1.t"));
  const auto labels = train(read_dataset(public_file("svmguide1")), options).model->predict(test);
  int count = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    count += labels[i] == test.classes[test.labels[i]] ? 1 : 0;
  }
  CHECK(count == right);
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
