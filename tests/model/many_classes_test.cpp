#include <algorithm>
#include <numeric>

#include "hullsvm/certificate.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {

TEST_CASE("each pair of many classes is the classifier of those two alone", "[model]") {
  const std::string iris = source("demos/data/iris.csv");
  const TrainOptions options{.kernel = GENERATE(Kernel(Linear{}), Kernel(Rbf{0.5})),
                             .margin = GENERATE(Margin(SoftMargin{3.0}), Margin(NuMargin{0.3})),
                             .check = true};
  const Dataset data = read_dataset(iris);
  const Fit fit = train(data, options);
  REQUIRE(fit.pairs.size() == 3);
  CHECK(fit.check->agrees);
  require_verified(data, fit);
  const auto values = parse_model(serialize(*fit.model), "model").pair_values(data.features);
  for (std::size_t k = 0; k < 3; ++k) {
    const Fit alone = train(read_dataset(iris, {.classes = fit.pairs[k].classes}), options);
    std::vector<double> own;
    for (std::size_t i = 0; i < data.rows(); ++i) own.push_back(values[3 * i + k]);
    CHECK(largest_difference(own, alone.model->decision_values(data.features)) < 1e-8);
  }
}

TEST_CASE("a support row of several pairs is stored once", "[model]") {
  Random random(1);
  const Fit fit =
      train(ring_of_clouds(random, 200, 5, 1), {.kernel = Rbf{}, .margin = SoftMargin{}});
  std::vector<Index> rows;
  for (const RowWeight& row : fit.warm_start()) rows.push_back(row.row);
  std::sort(rows.begin(), rows.end());
  const auto distinct = std::size_t(std::unique(rows.begin(), rows.end()) - rows.begin());
  CHECK(distinct < rows.size());
  CHECK(fit.model->parts().support_rows->rows() == distinct);
}

TEST_CASE("renaming the classes changes no prediction, even on tied votes", "[model]") {
  Random random(GENERATE(1, 2, 3));
  const Dataset data = ring_of_clouds(random, 150, 5, 0.5);
  const Dataset queries = ring_of_clouds(random, 2000, 5, 0.5);
  const std::vector<int> new_names{0, 3, 5, 1, 4, 2};
  std::vector<int> labels;
  for (const Index label : data.labels) labels.push_back(new_names[label + 1]);
  const TrainOptions options{.kernel = Rbf{}, .margin = SoftMargin{10.0}};
  const Model model = *train(data, options).model;
  auto expected = model.predict(queries);

  ModelParts by_order = model.parts();
  by_order.ties = Ties::by_order;
  REQUIRE(Model(by_order).predict(queries) != expected);  // So there are ties.

  for (auto& label : expected) label = std::to_string(new_names[std::stoul(label)]);
  CHECK(train(make_dataset(data.features, labels), options).model->predict(queries) == expected);
}

TEST_CASE("an exact hard margin proves which pairs overlap", "[model]") {
  const Dataset data = read_dataset(source("demos/data/iris.csv"));
  const Fit fit = train(data, {.exact = true});
  CHECK(fit.status == Status::overlap);
  CHECK_FALSE(fit.model);
  CHECK(fit.pairs[0].status == Status::optimal);
  CHECK(fit.pairs[1].status == Status::optimal);
  CHECK(fit.pairs[2].exact->positive_point == fit.pairs[2].exact->negative_point);
  require_verified(data, fit);

  Certificate forged = certificate_of(data, fit);
  std::get<Solution<Rational>>(forged.pairs[1].claim).support[0].weight += fraction("1/1000");
  CHECK_FALSE(verify(forged, data).accepted);
  forged = certificate_of(data, fit);
  forged.pairs.pop_back();
  CHECK_FALSE(verify(forged, data).accepted);
}

TEST_CASE("the most probable class is the predicted one, and as often right as it says",
          "[model]") {
  const int classes = GENERATE(2, 4);
  Random random(7);
  const Fit fit = train(ring_of_clouds(random, 1500, classes, 1.2),
                        {.kernel = Rbf{0.1}, .margin = SoftMargin{}, .probabilities = true});
  const Model model = parse_model(serialize(*fit.model), "model");
  const Dataset test = ring_of_clouds(random, 4000, classes, 1.2);
  const auto probabilities = model.probabilities(test);
  const auto labels = model.predict(test);
  double claimed = 0;
  double right = 0;
  for (std::size_t i = 0; i < test.rows(); ++i) {
    const auto own = std::span(probabilities).subspan(i * fit.classes.size(), fit.classes.size());
    const auto best = std::size_t(std::max_element(own.begin(), own.end()) - own.begin());
    REQUIRE(fit.classes[best] == labels[i]);
    REQUIRE(std::accumulate(own.begin(), own.end(), 0.0) == Approx(1));
    claimed += own[best];
    right += best == test.labels[i] ? 1 : 0;
  }
  CHECK(claimed / 4000 == Approx(right / 4000).margin(0.03));
}

}  // namespace hullsvm::testing
