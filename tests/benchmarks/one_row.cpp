// Scoring one row at a time through the library, beside LIBSVM's svm_predict_values.

#include <fmt/format.h>

#include "hullsvm/train.hpp"
#include "peers/libsvm.hpp"
#include "support/problems.hpp"
#include "timing.hpp"

int main() {
  using namespace hullsvm;
  using namespace hullsvm::testing;
  Random random(1);
  const std::vector<std::pair<const char*, Dataset>> problems{
      {"40 x 2", clouds(random, 40, 2, 3)},
      {"4,000 x 8", clouds(random, 4000, 8, 2)},
      {"4,000 x 120, sparse", sparse_problem(random, 4000, 120, 14)},
      {"1,000 x 20,000, sparse", sparse_problem(random, 1000, 20'000, 40)},
      {"1,500 x 784", clouds(random, 1500, 784, 3)}};
  fmt::print(
      "| Rows x columns | Support rows | hullsvm, us | LIBSVM, us | Times faster "
      "|\n|---|--:|--:|--:|--:|\n");
  for (const auto& problem : problems) {
    const Dataset& data = problem.second;
    const Fit fit = train(data, {.kernel = Rbf{}, .margin = SoftMargin{}});
    const Libsvm peer(data, fit.options, 1e-3);
    constexpr std::size_t calls = 40;
    const auto microseconds = [&](const auto& score) {
      return 1e6 / calls *
             median_seconds(
                 [&] {
                   for (std::size_t i = 0; i < calls; ++i) score(i);
                 },
                 0.2);
    };
    const double ours = microseconds(
        [&](std::size_t i) { return fit.model->decision_value(data.features.row(i)); });
    const double theirs = microseconds([&](std::size_t i) { return peer.decision_value(i); });
    fmt::print("| {} | {} | {:.3g} | {:.4g} | {:.1f} |\n", problem.first,
               fit.solution.support.size(), ours, theirs, theirs / ours);
  }
}
