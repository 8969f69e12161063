#include "hullsvm/certificate.hpp"
#include "support/helpers.hpp"

namespace hullsvm::testing {
namespace {

/// An answer must be proved, or be marked as stopped; and whatever is saved must load.
void require_honest(const Dataset& data, const Fit& fit) {
  if (fit.status != Status::stopped) require_verified(data, fit);
  REQUIRE(fit.bounds.lower <= fit.bounds.upper);
  if (fit.model) REQUIRE_NOTHROW(parse_model(serialize(*fit.model), "m"));
}

}  // namespace

TEST_CASE("one point with both labels overlaps under every kernel", "[model]") {
  const Dataset data = from_text("2,2,1\n5,1,1\n4,6,1\n2,2,-1\n-1,0,-1\n");
  const Kernel kernel =
      GENERATE(values<Kernel>({Linear{}, Polynomial{}, Rbf{}, Sigmoid{},
                               CustomKernel{[](RowView a, RowView b) { return 1 + dot(a, b); }}}));
  const Fit fit = train(data, {.kernel = kernel});
  CHECK(fit.status == Status::overlap);
  CHECK(verify(certificate_of(data, fit), data).accepted);
}

TEST_CASE("a nu at which the reduced hulls meet is overlap", "[model]") {
  Random random(1);
  const Dataset data = clouds(random, GENERATE(100, 5000), 2, 1);
  const Kernel kernel = GENERATE(values<Kernel>({Linear{}, Polynomial{}}));
  const Fit fit = train(data, {.kernel = kernel, .margin = NuMargin{0.1}});
  CHECK(fit.status == Status::overlap);
  CHECK_FALSE(fit.model);
  require_verified(data, fit);
}

TEST_CASE("an RBF hard margin on noise ends by itself, with bounds", "[model]") {
  Random random(2);
  const Dataset data = clouds(random, 3000, 2, 1);
  const Fit fit = train(data, {.kernel = Rbf{}});
  CHECK(fit.stop_reason == StopReason::unresolved);
  CHECK(fit.bounds.upper < 1e-5);
  require_honest(data, fit);
}

TEST_CASE("C from 1e-6 to 1e10 on unscaled columns is proved or stopped", "[model]") {
  Random random(3);
  const Dataset data =
      transformed(clouds(random, GENERATE(150, 1500), 4, GENERATE(2, 9)),
                  [](double v, std::size_t j) { return (v + 3) * std::pow(20.0, j); });
  for (const Kernel& kernel : std::vector<Kernel>{Linear{}, Rbf{}, Polynomial{.degree = 5}}) {
    for (const double c : {1e-6, 1.0, 1e4, 1e10}) {
      INFO(data.rows() << " rows, kernel " << kernel.index() << ", C " << c);
      const Fit fit = train(data, {.kernel = kernel, .margin = SoftMargin{c}});
      require_honest(data, fit);
      if (is_linear(kernel) || (c <= 1e4 && kernel.index() == 2)) {
        CHECK(fit.status == Status::optimal);
      }
    }
  }
}

TEST_CASE("a polynomial on raw columns that doubles cannot settle is finished in fractions",
          "[model]") {
  Random random(3);
  const Dataset data = transformed(clouds(random, 60, 2, 2), [](double v, std::size_t j) {
    return std::round((v + 5) * (j == 0 ? 1e4 : 30));
  });
  const Fit fit = train(data, {.kernel = Polynomial{}, .margin = SoftMargin{}});
  CHECK(fit.status == Status::optimal);
  require_verified(data, fit);
}

TEST_CASE("RBF results do not change when 1e6 is added to every column", "[model]") {
  Random random(4);
  const Dataset data =
      transformed(clouds(random, 2500, GENERATE(3, 40), 2),
                  [](double v, std::size_t) { return std::round(v * 1024) / 1024; });
  const Dataset moved = transformed(data, [](double v, std::size_t) { return v + 1e6; });
  const TrainOptions options{.kernel = Rbf{}, .margin = SoftMargin{3.0}, .tolerance = 1e-9};
  CHECK(largest_difference(train(data, options).model->decision_values(data),
                           train(moved, options).model->decision_values(moved)) < 1e-6);
}

TEST_CASE("a kernel that breaks Mercer's condition ends and says so", "[model]") {
  Random random(5);
  const Dataset data = clouds(random, 400, 3, 2);
  const Margin margin = GENERATE(values<Margin>({HardMargin{}, SoftMargin{10.0}, NuMargin{0.3}}));
  const Fit fit = train(data, {.kernel = Sigmoid{1.0, 1.0}, .margin = margin});
  CHECK(fit.breaks_mercer);
  CHECK_THROWS_AS(certificate_of(data, fit), Error);
}

TEST_CASE("a C margin whose optimum is w = 0 says that it is constant", "[model]") {
  const Fit fit = train(from_text("1,1,a\n-1,-1,a\n1,-1,b\n-1,1,b\n"), {.margin = SoftMargin{}});
  CHECK(fit.status == Status::optimal);
  CHECK(fit.slack->is_constant);
}

TEST_CASE("one and two threads give identical models", "[model]") {
  Random random(6);
  const Dataset data =
      GENERATE(0, 1) == 0 ? clouds(random, 12'000, 9, 3) : sparse_problem(random, 5000, 200, 9);
  TrainOptions options{
      .kernel = GENERATE(values<Kernel>({Linear{}, Rbf{}})), .margin = SoftMargin{}, .threads = 1};
  const std::string alone = serialize(*train(data, options).model);
  options.threads = 2;
  CHECK((serialize(*train(data, options).model) == alone));
}

TEST_CASE("a small memory budget changes the cache and not the answer", "[model]") {
  Random random(7);
  const Dataset data = clouds(random, 3000, 220, 2);
  const auto objective = [&](std::size_t megabytes) {
    return *train(data, {.kernel = Rbf{}, .margin = SoftMargin{5.0}, .memory_megabytes = megabytes})
                .solution.dual_objective;
  };
  CHECK(objective(24) == Approx(objective(1024)).epsilon(1e-6));
  CHECK(objective(1) == Approx(objective(1024)).epsilon(1e-6));
}

TEST_CASE("a warm start reaches the same optimum in fewer iterations", "[model]") {
  Random random(8);
  const Dataset data = clouds(random, 4000, 5, 2);
  TrainOptions options{.kernel = GENERATE(values<Kernel>({Linear{}, Rbf{}})),
                       .margin = SoftMargin{4.0}};
  const Fit cold = train(data, options);
  options.warm_start = cold.warm_start();
  CHECK(train(data, options).iterations < cold.iterations / 4);
  options.margin = SoftMargin{2.0};
  const Fit warm = train(data, options);
  options.warm_start.clear();
  CHECK(*warm.solution.dual_objective ==
        Approx(*train(data, options).solution.dual_objective).epsilon(1e-6));
}

TEST_CASE("a model reloads bit for bit, and one row scores as a batch does", "[model]") {
  Random random(9);
  const Dataset data =
      GENERATE(0, 1) == 0 ? clouds(random, 150, 20, 2) : sparse_problem(random, 150, 80, 5);
  const Kernel kernel =
      GENERATE(values<Kernel>({Linear{}, Polynomial{Rational(1, 3)}, Rbf{}, Sigmoid{0.01}}));
  const Model model = *train(data, {.kernel = kernel,
                                    .margin = SoftMargin{},
                                    .scale = GENERATE(Scale::none, Scale::minmax)})
                           .model;
  const Model loaded = parse_model(serialize(model), "m");
  CHECK((serialize(loaded) == serialize(model)));
  CHECK(loaded.decision_values(data) == model.decision_values(data));
  std::vector<double> singly(data.rows());
  for (std::size_t i = 0; i < data.rows(); ++i) {
    singly[i] = model.decision_value(data.features.row(i));
  }
  CHECK(largest_difference(singly, model.decision_values(data)) < 1e-10);
}

TEST_CASE("a feature unseen in training counts in RBF distances", "[model]") {
  const Model model = *train(from_text("1 1:1\n-1 1:-1\n"), {.kernel = Rbf{0.5}}).model;
  const auto values = model.decision_values(from_text("1 1:1\n1 1:1 7:2\n"));
  CHECK(values[1] == Approx(values[0] * std::exp(-2.0)));
}

TEST_CASE("an exact model decides rows that doubles cannot tell apart", "[model]") {
  const Dataset data = from_text("1.00000000000000000001,b\n1,a\n");
  CHECK(train(data).model->predict(data) == std::vector<std::string>{"b", "a"});
}

TEST_CASE("a huge feature index costs no more than a small one", "[model]") {
  const Dataset data = from_text("1 3:1 99999999:2\n-1 3:-1\n");
  const Fit fit = train(data, {.exact = true});
  CHECK(fit.solution.columns == std::vector<Index>{2, 99'999'998});
  CHECK(fit.exact->distance_squared == 8);
  CHECK(fit.model->decision_values(data) == std::vector<double>{1, -1});
  require_verified(data, fit);
}

}  // namespace hullsvm::testing
