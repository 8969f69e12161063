#include "data/subset.hpp"
#include "peers/cgal_distance.hpp"
#include "support/helpers.hpp"
#include "support/numeric.hpp"

namespace hullsvm::testing {
namespace {

void require_same(const Fit& a, const Fit& b) {
  REQUIRE(a.status == b.status);
  REQUIRE(a.exact->w == b.exact->w);
  REQUIRE(a.exact->b == b.exact->b);
  REQUIRE(a.exact->objective == b.exact->objective);
}

Margin random_margin(Random& random, const Dataset& data) {
  const Rational c(random.between(1, 12), random.between(1, 6));
  const Rational mu = Rational(random.between(6, 14), 6) / (data.rows() / 2);
  const std::array<Margin, 4> margins{HardMargin{}, SoftMargin{c}, SoftMargin{c, Loss::squared},
                                      MuMargin{mu}};
  return margins.at(random.count(0, 3));
}

}  // namespace

TEST_CASE("the hull route, the exact QP route and CGAL's distance agree on grids", "[exact]") {
  std::array<int, 2> verdicts{};
  for (unsigned seed = 0; seed < 4000; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data = grid_problem(random);
    const Fit fit = train(data, {.exact = true});
    const Fit qp = train(data, {.solver = Solver::qp, .exact = true});
    const Rational squared = prepare_cgal_distance(data)();
    REQUIRE(fit.exact->distance_squared == squared);
    REQUIRE(qp.exact->distance_squared == squared);
    require_same(fit, qp);
    require_verified(data, fit);
    require_verified(data, qp);
    ++verdicts.at(fit.status == Status::optimal ? 1 : 0);

    const Fit plain = train(data);
    REQUIRE(plain.status == fit.status);
    REQUIRE(plain.solution.distance_squared == Approx(to_double(squared)).epsilon(1e-9));
    require_verified(data, plain);

    const double distance = std::sqrt(to_double(squared));
    for (const auto algorithm : {Algorithm::gilbert, Algorithm::mdm, Algorithm::wolfe}) {
      const Fit named = train(data, {.algorithm = algorithm, .max_iterations = 200});
      REQUIRE(named.algorithm_run->bounds.lower <= distance + 1e-7);
      REQUIRE(named.algorithm_run->bounds.upper >= distance - 1e-7);
      if (algorithm == Algorithm::wolfe) {
        REQUIRE(named.algorithm_run->bounds.upper <= distance + 1e-6);
      }
    }
  }
  CHECK(verdicts[0] > 1000);
  CHECK(verdicts[1] > 1000);
}

TEST_CASE("exact soft margins and polynomial kernels equal the exact QP route", "[exact]") {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    Dataset data = grid_problem(random, 3);
    for (std::size_t i = 0; seed % 3 == 0 && i < data.rows(); ++i) {
      data.row_weights.push_back(random.between(2, 6) / 2.0);
    }
    TrainOptions options{.margin = random_margin(random, data), .exact = true};
    if (seed % 4 == 0) {
      options.kernel = Polynomial{Rational(1, 3), Rational(1, 2), random.between(2, 3)};
    }
    if (seed % 5 == 0 && std::holds_alternative<MuMargin>(options.margin)) {
      options.offset = Offset::bisector;
    }
    if (seed % 7 == 0) options.scale = Scale::minmax;
    const Fit fit = train(data, options);
    require_verified(data, fit);
    options.solver = Solver::qp;
    require_same(fit, train(data, options));

    options.solver = Solver::hull;
    options.exact = false;
    const Fit plain = train(data, options);
    REQUIRE(plain.status == fit.status);
    require_verified(data, plain);
    if (!fit.model) continue;
    REQUIRE(largest_difference(plain.model->decision_values(data),
                               fit.model->decision_values(data)) < 1e-6);
  }
}

TEST_CASE("the exact answer follows the rows when they are permuted, moved, scaled or swapped",
          "[exact]") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data = grid_problem(random, 6, 60);
    const auto solve = [](const Dataset& changed) {
      return *train(changed, {.exact = true}).exact;
    };
    const auto base = solve(data);

    std::vector<Index> order = all_indices(data.rows());
    std::shuffle(order.begin(), order.end(), random.engine());
    REQUIRE(solve(subset(data, order)).w == base.w);
    REQUIRE(solve(transformed(data, [](double v, std::size_t) { return v + 0x1p45; })).w == base.w);
    for (const double factor : {0x1p-400, 0x1p-40, 0x1p40, 0x1p400}) {
      REQUIRE(solve(transformed(data, [&](double v, std::size_t) {
                return v * factor;
              })).distance_squared == base.distance_squared * Rational(factor) * Rational(factor));
    }
    Dataset swapped = data;
    for (Index& label : swapped.labels) label = 1 - label;
    if (base.b) REQUIRE(*solve(swapped).b == -*base.b);
  }
}

TEST_CASE("doubles give the exact verdict and distance with columns from 1e-6 to 1e6", "[exact]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Dataset data = transformed(
        clouds(random, random.count(20, 600), random.count(2, 9), 5), [&](double v, std::size_t j) {
          return v * std::pow(1e6, static_cast<int>((j + seed) % 3) - 1);
        });
    const Fit plain = train(data);
    const Fit exact = train(data, {.exact = true});
    REQUIRE(plain.status == exact.status);
    REQUIRE(plain.solution.distance_squared ==
            Approx(exact.solution.distance_squared).epsilon(2e-9));
    require_verified(data, plain);
    require_verified(data, exact);
  }
}

TEST_CASE("many rows and columns agree with CGAL, apart or overlapping", "[exact]") {
  Random random(3);
  for (const double distance : {1.0, 9.0}) {
    const Dataset data = clouds(random, 30'000, 5, distance);
    CHECK(train(data, {.exact = true}).exact->distance_squared == prepare_cgal_distance(data)());
  }
  const Dataset wide = clouds(random, 1500, 120, 0.5);
  const Fit fit = train(wide);
  CHECK(fit.status == Status::overlap);
  require_verified(wide, fit);
}

}  // namespace hullsvm::testing
