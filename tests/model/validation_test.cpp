#include <algorithm>

#include "hullsvm/tune.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("folds are stratified and follow the seed", "[model]") {
  Random random(1);
  const Dataset data = ring_of_clouds(random, 103, 3, 2);
  const auto folds = assign_folds(data, {.folds = 5});
  std::array<std::array<int, 5>, 3> counts{};
  for (std::size_t i = 0; i < data.rows(); ++i) ++counts[data.labels[i]][folds[i]];
  for (const auto& own : counts) {
    CHECK(*std::max_element(own.begin(), own.end()) - *std::min_element(own.begin(), own.end()) <=
          1);
  }
  CHECK(folds == assign_folds(data, {.folds = 5}));
  CHECK(folds != assign_folds(data, {.folds = 5, .seed = 2}));
}

TEST_CASE("cross-validation equals scaling and training without each fold", "[model]") {
  Random random(2);
  // A few huge cells make the scaling differ much from fold to fold.
  const Dataset data =
      transformed(ring_of_clouds(random, 120, 3, 1.5),
                  [](double value, std::size_t) { return value > 3 ? 10 * value * value : value; });
  TrainOptions options{
      .kernel = Rbf{20.0}, .margin = SoftMargin{}, .scale = Scale::minmax, .folds = 4};
  const auto folds = assign_folds(data, options);
  const CrossValidation found = *train(data, options).validation;

  options.folds.reset();
  std::vector<std::vector<double>> confusion(3, std::vector<double>(3));
  for (Index fold = 0; fold < 4; ++fold) {
    Dataset others = data;
    for (const Index own : folds) others.row_weights.push_back(own == fold ? 0 : 1);
    const auto labels = train(others, options).model->predict(data);
    for (std::size_t i = 0; i < data.rows(); ++i) {
      if (folds[i] == fold) ++confusion[data.labels[i]][std::stoul(labels[i]) - 1];
    }
  }
  CHECK(found.confusion == confusion);
  CHECK(found.accuracy == Approx((confusion[0][0] + confusion[1][1] + confusion[2][2]) / 120));
}

TEST_CASE("each score of a search is that of a cross-validation from a cold start", "[model]") {
  Random random(3);
  const bool regresses = GENERATE(false, true);
  const Dataset data = regresses ? noisy_wave(random, 200, 2) : ring_of_clouds(random, 200, 3, 1.5);
  TrainOptions options{.task = regresses ? Task::regress : Task::classify,
                       .kernel = Rbf{},
                       .margin = SoftMargin{},
                       .scale = Scale::standard,
                       .folds = 4,
                       .tolerance = 1e-7};
  if (regresses) options.tube.epsilon = 0.1;
  const Tuning tuning = tune(data, {options, {0.1, 1, 30}, {0.05, 1}});
  REQUIRE(tuning.points.size() == 6);
  const double best = *tuning.points[tuning.best].score;
  for (const GridPoint& point : tuning.points) {
    options.kernel = Rbf{*point.gamma};
    options.margin = SoftMargin{point.c};
    const CrossValidation cold = *train(data, options).validation;
    CHECK(*point.score == Approx(regresses ? cold.errors.mean_squared : cold.accuracy));
    CHECK((regresses ? best <= *point.score : best >= *point.score));
  }
  CHECK(std::get<SoftMargin>(tuning.fit.options.margin).c.value() == tuning.points[tuning.best].c);
}

TEST_CASE("a grid point that cannot be finished is left out of the search", "[model]") {
  Random random(4);
  TuneOptions options{.cs = {1e-3, 1e6}, .gammas = {1}};
  options.train.max_iterations = 1000;
  const Tuning tuning = tune(clouds(random, 400, 2, 1), options);
  CHECK(tuning.points[0].score);
  CHECK_FALSE(tuning.points[1].score);
  CHECK(tuning.fit.status == Status::optimal);
}

}  // namespace hullsvm::testing
