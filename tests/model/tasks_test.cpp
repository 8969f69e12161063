// Regression and one class.

#include <algorithm>

#include "hullsvm/certificate.hpp"
#include "peers/libsvm.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

Kernel any_kernel() {
  return GENERATE(Kernel(Linear{}), Kernel(Rbf{0.5}),
                  Kernel(Polynomial{.gamma = 0.2, .degree = 3}));
}

}  // namespace

TEST_CASE("regression gives LIBSVM's function, in its epsilon and nu forms", "[model]") {
  Random random(3);
  const std::size_t rows = GENERATE(120U, 1300U);
  const Dataset data = noisy_wave(random, rows, 3);
  const TrainOptions options{.task = Task::regress,
                             .kernel = any_kernel(),
                             .margin = SoftMargin{2.0},
                             .tube = GENERATE(Tube{.epsilon = 0.15}, Tube{.nu = 0.4}),
                             .check = rows < 1000,
                             .tolerance = 1e-7};
  const Fit fit = train(data, options);
  REQUIRE(fit.status == Status::optimal);
  if (fit.check) CHECK(fit.check->agrees);
  CHECK(largest_difference(fit.model->decision_values(data),
                           Libsvm(data, options, 1e-7).decision_values()) < 1e-3);
  require_verified(data, fit);
}

TEST_CASE("one class gives LIBSVM's function, and leaves out at most a share nu", "[model]") {
  Random random(4);
  const std::size_t rows = GENERATE(120U, 1300U);
  const Dataset data =
      transformed(clouds(random, rows, 3, 1), [](double value, std::size_t) { return value + 2; });
  const TrainOptions options{.task = Task::one_class,
                             .kernel = any_kernel(),
                             .margin = NuMargin{0.21},
                             .check = rows < 1000,
                             .tolerance = 1e-8};
  const Fit fit = train(data, options);
  REQUIRE(fit.status == Status::optimal);
  if (fit.check) CHECK(fit.check->agrees);
  const auto values = fit.model->decision_values(data);
  CHECK(largest_difference(values, Libsvm(data, options, 1e-7).decision_values()) <
        1e-5 * std::abs(*fit.solution.b));
  const double level = 1e-6 * *fit.solution.b;
  CHECK(std::count_if(values.begin(), values.end(), [&](double f) { return f < level; }) <=
        0.21 * double(rows));
  require_verified(data, fit);
}

TEST_CASE("the flattest line within a tube is found exactly", "[model]") {
  const Dataset data = from_text("x,y\n0,1\n1,2.5\n3,7\n", {.task = Task::regress});
  const Fit fit = train(data, {.task = Task::regress,
                               .margin = SoftMargin{100.0},
                               .tube = {.epsilon = fraction("1/2")},
                               .exact = true,
                               .check = true});
  // Rows 2 and 3 ask for a slope of at least (6.5 - 3) / 2, and row 1 then lies inside.
  CHECK(fit.exact->w == fractions({"7/4"}));
  CHECK(*fit.exact->b == fraction("5/4"));
  CHECK(fit.check->agrees);
  require_verified(data, fit);

  Certificate forged = certificate_of(data, fit);
  *std::get<Solution<Rational>>(forged.claim).b += fraction("1/1000");
  CHECK_FALSE(verify(forged, data).accepted);
}

TEST_CASE("one class is the nearest point of a reduced hull to the origin", "[model]") {
  const ReadOptions read{.task = Task::one_class};
  const TrainOptions options{
      .task = Task::one_class, .margin = MuMargin{fraction("1/2")}, .exact = true, .check = true};
  const Dataset apart = from_text("x,y\n1,3.5\n3.5,1\n9.5,8\n", read);
  const Fit fit = train(apart, options);
  CHECK(fit.exact->positive_point == fractions({"9/4", "9/4"}));
  CHECK(fit.check->agrees);
  require_verified(apart, fit);

  const Dataset around = from_text("x,y\n1.5,0.1\n-1.5,-0.1\n0.2,2.5\n-0.2,-2.5\n", read);
  const Fit none = train(around, options);
  CHECK(none.status == Status::overlap);
  require_verified(around, none);
}

TEST_CASE("regression follows a change of the targets' units", "[model]") {
  Random random(5);
  Dataset data = noisy_wave(random, 200, 2);
  const Kernel kernel = any_kernel();
  const auto values_in = [&](double unit) {
    const Fit fit = train(data, {.task = Task::regress,
                                 .kernel = kernel,
                                 .margin = SoftMargin{unit},
                                 .tube = {.epsilon = unit / 10}});
    return fit.model->decision_values(data);
  };
  const auto expected = values_in(1);
  const double unit = GENERATE(1e-9, 1e9);
  for (double& target : data.targets) target = unit * (target + 1e4);
  auto values = values_in(unit);
  for (double& value : values) value = value / unit - 1e4;
  CHECK(largest_difference(values, expected) < 1e-7);
}

TEST_CASE("targets that a constant keeps within the tube give that constant", "[model]") {
  Random random(8);
  Dataset data = noisy_wave(random, 100, 2);
  const Tube tube = GENERATE(Tube{.epsilon = 1.5}, Tube{.nu = 0.5});
  for (std::size_t i = 0; i < data.rows(); ++i) data.targets[i] = tube.nu ? 7 : 6 + double(i % 3);
  const Fit fit =
      train(data, {.task = Task::regress, .kernel = any_kernel(), .tube = tube, .check = true});
  REQUIRE(fit.status == Status::optimal);
  CHECK(fit.solution.support.empty());
  CHECK(fit.solution.b == 7);
  CHECK(fit.check->agrees);
  require_verified(data, fit);
}

TEST_CASE("one class is verified where scaling moves the origin", "[model]") {
  const Dataset data =
      from_text("x,y\n10.5,10.5\n12.5,13.5\n13.5,12.5\n13.5,13.5\n", {.task = Task::one_class});
  const Fit fit =
      train(data, {.task = Task::one_class, .margin = NuMargin{1.0}, .scale = Scale::minmax});
  require_verified(data, fit);
  const Dataset mirrored = transformed(data, [](double value, std::size_t) { return value - 100; });
  const Fit other = train(mirrored, fit.options);
  CHECK(*other.solution.b > 0);
  require_verified(mirrored, other);
}

TEST_CASE("sparse rows with no cells at all give the constant model", "[model]") {
  Dataset data = make_unlabelled_dataset(Matrix::sparse(2, {0, 0, 0, 0}, {}, {}), {1, 2, 9});
  const Fit fit = train(data, {.task = Task::regress, .kernel = any_kernel(), .tube = {0.0}});
  CHECK(largest_difference(fit.model->decision_values(data), {2, 2, 2}) < 1e-9);
}

TEST_CASE("a row weight counts as copies in every task", "[model]") {
  Random random(6);
  const Dataset base = noisy_wave(random, 60, 2);
  Dataset weighted = base;
  std::vector<Index> copies;
  std::vector<double> targets;
  for (Index i = 0; i < base.rows(); ++i) {
    weighted.row_weights.push_back(i % 4);
    copies.insert(copies.end(), i % 4, i);
    targets.insert(targets.end(), i % 4, base.targets[i]);
  }
  const Dataset repeated = make_unlabelled_dataset(base.features.select(copies), targets);
  TrainOptions options = GENERATE(TrainOptions{.task = Task::regress},
                                  TrainOptions{.task = Task::regress, .tube = {.nu = 0.3}},
                                  TrainOptions{.task = Task::one_class});
  options.kernel = Rbf{};
  CHECK(largest_difference(train(weighted, options).model->decision_values(base),
                           train(repeated, options).model->decision_values(base)) < 1e-8);
}

}  // namespace hullsvm::testing
