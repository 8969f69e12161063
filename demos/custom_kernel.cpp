// Any symmetric function of two rows can be the kernel. This one is Laplace's.

#include <cmath>
#include <hullsvm/hullsvm.hpp>
#include <iostream>
#include <sstream>

int main() {
  const auto spirals = [](std::uint64_t seed) {
    std::istringstream table(
        hullsvm::generate(hullsvm::Pattern::spirals, {.rows = 300, .seed = seed}));
    return hullsvm::read_dataset(table, "spirals");
  };
  const hullsvm::CustomKernel laplace{[](hullsvm::RowView a, hullsvm::RowView b) {
    return std::exp(-std::sqrt(squared_distance(a, b)));
  }};
  const auto data = spirals(1);
  const auto fit =
      hullsvm::train(data, {.kernel = laplace, .margin = hullsvm::SoftMargin{.c = 10}});
  const auto verdict = verify(certificate_of(data, fit), data);

  const auto unseen = spirals(2);
  const hullsvm::Predictions predictions{*fit.model, unseen, fit.model->decision_values(unseen)};
  std::cout << verdict.message << '\n' << report_accuracy(predictions);
  return verdict.accepted ? 0 : 1;
}
