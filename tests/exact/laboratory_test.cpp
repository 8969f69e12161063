#include <set>

#include "hullsvm/hullsvm.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

constexpr const char* triangles = "0,0,-1\n4,0,-1\n0,3,-1\n4,3,1\n6,3,1\n5,6,1\n";

std::vector<Rational> z_of(const Solution<Rational>& solution) {
  std::vector<Rational> z = solution.positive_point;
  for (std::size_t j = 0; j < z.size(); ++j) z[j] -= solution.negative_point[j];
  return z;
}

}  // namespace

TEST_CASE("the two triangles have their textbook answer", "[exact]") {
  const auto solution = *train(from_text(triangles), {.exact = true}).exact;
  CHECK(solution.negative_point == fractions({"64/25", "27/25"}));
  CHECK(solution.positive_point == fractions({"4", "3"}));
  CHECK(solution.distance_squared == fraction("144/25"));
  CHECK(solution.w == fractions({"1/2", "2/3"}));
  CHECK(solution.b == -3);
  CHECK(train(from_text("0,0,-1\n4,0,-1\n0,3,-1\n1,1,1\n6,3,1\n5,6,1\n")).status ==
        Status::overlap);
}

TEST_CASE("Gilbert's steps in fractions are those worked by hand", "[exact]") {
  // From z = (4, 3), the extreme vertex is (4, 3) - (4, 0), and z moves all the way to (0, 3). The
  // next is (4, 3) - (0, 3), and 9/25 of the way there z is (36/25, 48/25), the nearest point.
  const auto result =
      trace(from_text(triangles), {.algorithm = Algorithm::gilbert}, {Arithmetic::exact});
  const auto& steps = result.traces[0].steps;
  REQUIRE(steps.size() == 3);
  CHECK(steps[0].upper_squared == 25);
  CHECK(steps[0].lower_squared == fraction("81/25"));
  CHECK(steps[1].length == 1);
  CHECK(steps[1].upper_squared == 9);
  CHECK(steps[2].length == fraction("9/25"));
  CHECK(steps[2].upper_squared == fraction("144/25"));
  CHECK(result.traces[0].end == TraceEnd::converged);
}

TEST_CASE("exact traces enclose the answer at every step, and Wolfe's reaches it", "[exact]") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data = grid_problem(random, 4);
    TrainOptions options{.max_iterations = 40};
    if (seed % 2 == 0) options.margin = MuMargin{Rational(5, 4 * (data.rows() / 2))};
    if (seed % 3 == 0) options.kernel = Polynomial{};
    options.algorithm = std::array{Algorithm::wolfe, Algorithm::mdm, Algorithm::wolfe,
                                   Algorithm::gilbert, Algorithm::wolfe}
                            .at(seed % 5);
    const auto result = trace(data, options, {Arithmetic::exact});
    for (const TraceStep& step : result.traces[0].steps) {
      REQUIRE(step.lower_squared <= *result.distance_squared);
      REQUIRE(step.upper_squared >= *result.distance_squared);
    }
    if (options.algorithm == Algorithm::wolfe) REQUIRE(result.error_of(result.traces[0]) == 0);
  }
}

TEST_CASE("arithmetics disagree on a hairline gap, and exact Gilbert stops at its size limit",
          "[exact]") {
  const auto result =
      trace(from_text(generate(Pattern::hairline, {.rows = 3})), {.algorithm = Algorithm::wolfe},
            {Arithmetic::float32, Arithmetic::float64, Arithmetic::digits50, Arithmetic::exact});
  CHECK(result.traces[0].verdict == Separation::overlap);
  CHECK(result.traces[1].verdict == Separation::overlap);
  CHECK(result.traces[2].verdict == Separation::separable);
  CHECK(result.traces[3].verdict == Separation::separable);
  const Dataset iris =
      read_dataset(source("demos/data/iris.csv"), {.classes = {"virginica", "versicolor"}});
  CHECK(trace(iris, {.algorithm = Algorithm::gilbert}, {Arithmetic::exact}).traces[0].end ==
        TraceEnd::size_limit);
}

TEST_CASE("XOR under the quadratic kernel has weights of 1/2 and a squared distance of 8",
          "[exact]") {
  const Dataset data = from_text("1,1,a\n-1,-1,a\n1,-1,b\n-1,1,b\n");
  const auto solution = *train(data, {.kernel = Polynomial{}, .exact = true}).exact;
  CHECK(solution.distance_squared == 8);
  REQUIRE(solution.support.size() == 4);
  for (const auto& support : solution.support) CHECK(support.weight == fraction("1/2"));
  const Contact contact = *train(data, {.finds_contact = true}).contact;
  CHECK(contact.nu == contact.largest_nu);
}

TEST_CASE("first contact has its known values", "[exact]") {
  CHECK(first_contact(from_text("-1,1\n2,1\n5,1\n1,-1\n-2,-1\n-9,-1\n")) == fraction("2/3"));
  CHECK_FALSE(first_contact(from_text(triangles)));
  const Fit fit =
      train(read_dataset(source("tests/cases/nu_too_small.csv")), {.finds_contact = true});
  CHECK(fit.contact->mu == fraction("5/13"));
  CHECK(fit.contact->nu == fraction("13/20"));
}

TEST_CASE("the path equals a fresh exact solve at its breakpoints and between them", "[exact]") {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    Dataset data = grid_problem(random, 3, seed % 10 == 0 ? 70 : 20);
    for (std::size_t i = 0; seed % 4 == 1 && i < data.rows(); ++i) {
      data.row_weights.push_back(random.between(1, 4) / 2.0);
    }
    TrainOptions options{.exact = true};
    if (seed % 7 == 0) options.kernel = Polynomial{};
    const MuPath found = path(data, options);
    REQUIRE(found.first_contact == first_contact(data, options));
    const Breakpoint* before = nullptr;
    for (const Breakpoint& point : found.breakpoints) {
      options.margin = MuMargin{point.mu};
      const auto fresh = *train(data, options).exact;
      REQUIRE(fresh.distance_squared == point.distance_squared);
      REQUIRE(fresh.c == point.c);
      REQUIRE(fresh.nu == point.nu);
      if (before != nullptr) {
        REQUIRE(before->mu < point.mu);
        const Rational mu =
            before->mu + (point.mu - before->mu) * Rational(random.between(1, 96), 97);
        options.margin = MuMargin{mu};
        REQUIRE(z_of(*train(data, options).exact) == found.z_at(mu));
      }
      before = &point;
    }
  }
}

TEST_CASE("the rows that enter and leave along the path make up each support", "[exact]") {
  Random random(1);
  const Dataset data = clouds(random, 60, 3, 3);
  const auto points = path(data).breakpoints;
  std::set<Index> support;
  for (std::size_t k = 0; k + 1 < points.size(); ++k) {
    support.insert(points[k].enter.begin(), points[k].enter.end());
    for (const Index row : points[k].leave) support.erase(row);
    const Fit fit = train(
        data, {.margin = MuMargin{Rational((points[k].mu + points[k + 1].mu) / 2)}, .exact = true});
    std::set<Index> expected;
    for (const auto& entry : fit.exact->support) expected.insert(entry.row);
    REQUIRE(support == expected);
  }
}

TEST_CASE("an exact precomputed kernel gives the polynomial kernel's answer", "[exact]") {
  Random random(2);
  const Dataset data = generate(25, 2, [&](int, std::size_t) { return random.between(-4, 4); });
  std::size_t cell = 0;
  const Dataset gram = generate(25, 25, [&](int, std::size_t j) {
    return std::pow(1 + dot(data.features.row(cell++ / 25), data.features.row(j)), 2);
  });
  const Fit fit = train(gram, {.kernel = Precomputed{}, .margin = SoftMargin{}, .exact = true});
  CHECK(fit.exact->objective ==
        train(data, {.kernel = Polynomial{}, .margin = SoftMargin{}, .exact = true})
            .exact->objective);
  require_verified(gram, fit);
}

TEST_CASE("RBF digits match a closed form and a run with more digits", "[exact]") {
  // Two rows at distance 1 with gamma 1 are 2 - 2/e apart, squared.
  const Fit pair = train(from_text("0,a\n1,b\n"), {.kernel = Rbf{1.0}, .digits = 40});
  CHECK_FALSE(pair.exact);
  CHECK(abs(pair.many_digits->distance_squared -
            *parse_rational("1.2642411176571153568089524596770782651083777379")) <
        *parse_rational("1e-40"));

  const Margin margin = GENERATE(values<Margin>(
      {HardMargin{}, SoftMargin{2.0}, SoftMargin{2.0, Loss::squared}, NuMargin{0.5}}));
  for (unsigned seed = 0; seed < 12; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data =
        seed % 2 == 0 ? clouds(random, 40, 3, 2) : generate(16, 2, [&](int label, std::size_t) {
          return random.between(0, 2) + 1.5 * label;
        });
    const auto solve = [&](std::optional<std::size_t> digits) {
      return train(data, {.kernel = Rbf{0.5}, .margin = margin, .digits = digits});
    };
    const auto coarse = solve(30).many_digits.value();
    CHECK(abs(coarse.distance_squared / solve(90).many_digits->distance_squared - 1) <
          *parse_rational("1e-30"));
    CHECK(to_double(*coarse.b) == Approx(*solve({}).solution.b).margin(1e-7));
  }
}

TEST_CASE("numbers of 1,000 digits work, as decimals and as whole numbers", "[exact]") {
  const std::string zeros(999, '0');
  const Dataset fine = from_text("1,0,a\n1,1,a\n1." + zeros + "1,0.5,b\n");
  CHECK(train(fine, {.exact = true}).exact->distance_squared == *parse_rational("1e-2000"));
  const Dataset vast = from_text("1" + zeros + "0,0,a\n1" + zeros + "0,2,a\n1" + zeros + "3,1,b\n",
                                 {.beyond_doubles = true});
  const Fit fit = train(vast, {.margin = SoftMargin{5.0}, .exact = true});
  CHECK(fit.exact->w == fractions({"2/3", "0"}));
  require_verified(vast, fit);
}

TEST_CASE("the time limit holds inside exact work", "[exact]") {
  Random random(3);
  const Fit fit = train(clouds(random, 500, 400, 1), {.exact = true, .max_seconds = 1});
  CHECK(fit.stop_reason == StopReason::time_limit);
  CHECK(path(clouds(random, 100'000, 2, 3), {.max_seconds = 0.5}).stop_reason ==
        StopReason::time_limit);
}

TEST_CASE("a witness proves that a kernel matrix is not positive semidefinite", "[exact]") {
  const auto [text, semidefinite] =
      GENERATE(table<std::string, bool>({{"2,1,a\n1,2,b\n", true},
                                         {"1,2,a\n2,1,b\n", false},
                                         {"1,1/3,a\n1/3,1/9,b\n", true},
                                         {"1,1,a\n1,0.999999999999999999999999,b\n", false},
                                         {"0,1e-30,a\n1e-30,1,b\n", false}}));
  const Dataset data = from_text(text, {.header = false});
  const MercerResult result = check_mercer(data, {.kernel = Precomputed{}});
  CHECK(result.is_semidefinite == semidefinite);
  Rational form;
  for (const auto& a : result.witness) {
    for (const auto& b : result.witness) form += a.value * b.value * data.exact_cell(a.row, b.row);
  }
  CHECK(form == result.quadratic_form);
  CHECK((form < 0) == !semidefinite);
}

TEST_CASE("the sigmoid kernel on iris is not a Mercer kernel, and the RBF kernel is", "[exact]") {
  const Dataset iris = read_dataset(source("demos/data/iris.csv"));
  CHECK(check_mercer(iris, {.kernel = Sigmoid{0.01}}).quadratic_form < 0);
  CHECK(check_mercer(iris, {.kernel = Polynomial{.coef0 = -1.0}}).quadratic_form < 0);
  CHECK(check_mercer(iris, {.kernel = Rbf{}}).is_semidefinite);
}

}  // namespace hullsvm::testing
