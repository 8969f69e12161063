#include "data/subset.hpp"
#include "peers/libsvm.hpp"
#include "support/helpers.hpp"
#include "support/numeric.hpp"

namespace hullsvm::testing {
namespace {

std::vector<double> decisions(const Dataset& data, const TrainOptions& options) {
  const Fit fit = train(data, options);
  REQUIRE(fit.status == Status::optimal);
  return fit.model->decision_values(data);
}

Kernel some_kernel() {
  return GENERATE(values<Kernel>({Linear{}, Polynomial{0.2, 1.0, 3}, Rbf{0.3}}));
}

Margin some_soft_margin() {
  return GENERATE(values<Margin>({SoftMargin{0.1}, SoftMargin{5.0}, NuMargin{0.75}}));
}

}  // namespace

TEST_CASE("decision values agree with LIBSVM's", "[model]") {
  const TrainOptions options{.kernel = some_kernel(), .margin = some_soft_margin()};
  for (unsigned seed = 0; seed < 6; ++seed) {
    INFO("seed " << seed << ", kernel " << options.kernel.index() << ", margin "
                 << options.margin.index());
    Random random(seed);
    const Dataset data = seed % 2 == 0
                             ? clouds(random, random.count(41, 400) | 1, random.count(2, 30), 2)
                             : sparse_problem(random, 301, 60, 6);
    CHECK(largest_difference(decisions(data, options),
                             Libsvm(data, options, 1e-8).decision_values()) < 5e-4);
  }
}

TEST_CASE("hard margins and the sigmoid kernel agree with LIBSVM", "[model]") {
  Random random(1);
  const Dataset data = clouds(random, 150, 8, 6);
  const TrainOptions options =
      GENERATE(values<TrainOptions>({{},
                                     {.kernel = Rbf{0.1}},
                                     {.kernel = Polynomial{0.1, 1.0, 2}},
                                     {.kernel = Sigmoid{0.01, -0.5}, .margin = SoftMargin{1.0}}}));
  CHECK(largest_difference(decisions(data, options),
                           Libsvm(data, options, 1e-8).decision_values()) < 5e-4);
}

TEST_CASE("large problems meet the tolerance, by LIBSVM and by the verifier", "[model]") {
  const TrainOptions options{.kernel = some_kernel(),
                             .margin = GENERATE(values<Margin>({SoftMargin{1.0}, NuMargin{0.7}}))};
  Random random(2);
  for (const Dataset& data :
       {clouds(random, 3001, 4, 2), sparse_problem(random, 2501, 100, 8),
        transformed(clouds(random, 1501, 230, 3), [](double v, std::size_t) { return v / 8; }),
        sparse_problem(random, 2401, 3000, 12)}) {
    INFO(data.features.columns() << " columns, kernel " << options.kernel.index() << ", margin "
                                 << options.margin.index());
    const Fit fit = train(data, options);
    REQUIRE(fit.status == Status::optimal);
    require_verified(data, fit);
    CHECK(largest_difference(fit.model->decision_values(data),
                             Libsvm(data, options, 1e-5).decision_values()) < 0.03);
  }
}

TEST_CASE("the interior-point route agrees for every kernel and margin", "[model]") {
  const Margin margin =
      GENERATE(values<Margin>({HardMargin{}, SoftMargin{0.01}, SoftMargin{100.0},
                               SoftMargin{2.0, Loss::squared}, NuMargin{0.6}, MuMargin{0.02}}));
  TrainOptions options{.kernel = some_kernel(), .margin = margin, .check = true};
  for (unsigned seed = 0; seed < 6; ++seed) {
    INFO("seed " << seed << ", kernel " << options.kernel.index() << ", margin " << margin.index());
    Random random(seed);
    Dataset data = clouds(random, random.count(210, 330), seed == 0 ? 400 : random.count(2, 12),
                          margin.index() == 0 ? 7 : 3);
    for (std::size_t i = 0; seed % 2 == 1 && i < data.rows(); ++i) {
      data.row_weights.push_back(0.5 + random.uniform());
    }
    const Fit fit = train(data, options);
    INFO(fit.check->mismatch);
    REQUIRE(fit.status != Status::stopped);
    CHECK(fit.check->agrees);
    CHECK(fit.check->difference < 1e-7);
    require_verified(data, fit);
    if (fit.status != Status::optimal) continue;
    TrainOptions by_qp = options;
    by_qp.solver = Solver::qp;
    require_verified(data, train(data, by_qp));
  }
}

TEST_CASE("each named algorithm agrees with the default in feature space and on reduced hulls",
          "[model]") {
  Random random(4);
  const Dataset data = clouds(random, 61, 3, 5);
  TrainOptions options{
      .kernel = some_kernel(),
      .margin = GENERATE(values<Margin>(
          {HardMargin{}, MuMargin{0.1}, SoftMargin{1.0}, SoftMargin{1.0, Loss::squared}}))};
  const Fit reference = train(data, options);
  REQUIRE(reference.status == Status::optimal);
  for (const auto algorithm : {Algorithm::gilbert, Algorithm::mdm, Algorithm::wolfe}) {
    options.algorithm = algorithm;
    const Fit fit = train(data, options);
    const auto [lower, upper] = fit.algorithm_run->bounds;
    CHECK(lower <= reference.bounds.upper * (1 + 1e-8));
    CHECK(upper >= reference.bounds.lower * (1 - 1e-8));
    CHECK(upper - lower < (algorithm == Algorithm::gilbert ? 1e-2 : 1e-6) * upper);
    CHECK(largest_difference(fit.model->decision_values(data),
                             reference.model->decision_values(data)) < 1e-6);
  }
}

TEST_CASE("a row weight of k is k copies, and 0 is none", "[model]") {
  Random random(5);
  Dataset weighted = clouds(random, 80, 3, 2);
  std::vector<Index> copies;
  for (Index i = 0; i < weighted.rows(); ++i) {
    weighted.row_weights.push_back(random.between(0, 3));
    copies.insert(copies.end(), static_cast<std::size_t>(weighted.row_weights.back()), i);
  }
  Dataset repeated = subset(weighted, copies);
  repeated.row_weights.clear();
  const TrainOptions options{
      .kernel = GENERATE(values<Kernel>({Linear{}, Rbf{}})),
      .margin = GENERATE(
          values<Margin>({SoftMargin{2.0}, SoftMargin{2.0, Loss::squared}, NuMargin{0.63}})),
      .scale = Scale::standard};
  CHECK(largest_difference(train(weighted, options).model->decision_values(weighted),
                           train(repeated, options).model->decision_values(weighted)) < 1e-7);
}

TEST_CASE("class weights are row weights by class", "[model]") {
  Random random(6);
  const Dataset data = clouds(random, 90, 3, 1);
  Dataset weighted = data;
  for (const Index label : data.labels) weighted.row_weights.push_back(label == 1 ? 3 : 1);
  CHECK(largest_difference(
            decisions(data, {.margin = SoftMargin{}, .class_weights = {.by_class = {{"+1", 3.0}}}}),
            decisions(weighted, {.margin = SoftMargin{}})) < 1e-9);
}

TEST_CASE("precomputed and custom kernels give the model of the built-in one", "[model]") {
  Random random(7);
  const Dataset data = clouds(random, GENERATE(120, 1300), 3, 2);
  const auto rbf = [](RowView a, RowView b) { return std::exp(-0.3 * squared_distance(a, b)); };
  const auto solve = [](const Dataset& rows, Kernel kernel) {
    return decisions(rows,
                     {.kernel = std::move(kernel), .margin = SoftMargin{}, .tolerance = 1e-7});
  };
  const auto expected = solve(data, Rbf{0.3});
  CHECK(largest_difference(solve(data, CustomKernel{rbf}), expected) < 1e-5);
  std::size_t cell = 0;
  const Dataset gram = generate(data.rows(), data.rows(), [&](int, std::size_t j) {
    return rbf(data.features.row(cell++ / data.rows()), data.features.row(j));
  });
  CHECK(largest_difference(solve(gram, Precomputed{}), expected) < 1e-5);
}

TEST_CASE("the equivalent mu, nu and C give one classifier", "[model]") {
  Random random(8);
  const Dataset data = clouds(random, 200, 3, 2);
  TrainOptions options{.kernel = some_kernel(), .margin = NuMargin{0.512}};
  const Fit fit = train(data, options);
  for (const Margin& same :
       {Margin(MuMargin{*fit.solution.mu}), Margin(SoftMargin{*fit.solution.c})}) {
    options.margin = same;
    CHECK(largest_difference(decisions(data, options), fit.model->decision_values(data)) < 1e-7);
    CHECK(*train(data, options).solution.nu == Approx(0.512));
  }
}

TEST_CASE("the two offsets differ on reduced hulls", "[model]") {
  const Dataset data = from_text("-1,1\n2,1\n5,1\n1,-1\n-2,-1\n-9,-1\n");
  TrainOptions options{.margin = MuMargin{Rational(2, 5)}, .exact = true};
  const auto svm = *train(data, options).exact;
  CHECK(svm.positive_point == fractions({"7/5"}));
  CHECK(svm.negative_point == fractions({"-11/5"}));
  CHECK(svm.w == fractions({"1/7"}));
  CHECK(svm.b == fraction("2/7"));
  options.offset = Offset::bisector;
  const auto bisector = *train(data, options).exact;
  CHECK(-*bisector.b / bisector.w[0] == fraction("-2/5"));
}

}  // namespace hullsvm::testing
