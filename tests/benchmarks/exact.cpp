// The whole exact hard margin, beside CGAL's Polytope_distance_d with Gmpzf.

#include <fmt/core.h>

#include "hullsvm/train.hpp"
#include "peers/cgal_distance.hpp"
#include "support/problems.hpp"
#include "timing.hpp"

namespace hullsvm::testing {
namespace {

/// Points on two unit spheres, so that every point is a hull vertex.
Dataset spheres(Random& random, std::size_t rows, std::size_t columns) {
  std::vector<double> point(columns);
  return generate(rows, columns, [&](int label, std::size_t j) {
    if (j == 0) {
      double squares = 0;
      for (double& value : point) squares += std::pow(value = random.normal(), 2);
      for (double& value : point) value /= std::sqrt(squares);
    }
    return point[j] + 1.1 * label / std::sqrt(static_cast<double>(columns));
  });
}

Dataset problem(std::string_view kind, Random& random, std::size_t rows, std::size_t columns) {
  if (kind == "spheres") return spheres(random, rows, columns);
  return clouds(random, rows, columns, kind == "apart" ? 12 : 2);
}

/// Sums the times over several seeds, since either solver's depends on the draw.
bool compare(std::string_view kind, std::size_t rows, std::size_t columns) {
  const unsigned seeds = rows <= 1000 ? 10 : 3;
  double ours = 0;
  double theirs = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Dataset data = problem(kind, random, rows, columns);
    const auto cgal = prepare_cgal_distance(data);
    Rational found;
    Rational expected;
    ours += median_seconds([&] { found = train(data, {.exact = true}).exact->distance_squared; }, 0.1);
    theirs += median_seconds([&] { expected = cgal(); }, 0.1);
    if (found != expected) return false;
  }
  fmt::print("| {} | {} x {} | {:.3g} | {:.3g} | {:.0f} |\n", kind, rows, columns,
             1e3 * ours / seeds, 1e3 * theirs / seeds, theirs / ours);
  std::fflush(stdout);
  return true;
}

}  // namespace
}  // namespace hullsvm::testing

int main() {
  fmt::print("| Classes | Rows x columns | hullsvm, ms | CGAL, ms | Times faster |\n|---|---|--:|--:|--:|\n");
  constexpr std::array<std::array<std::size_t, 2>, 5> sizes{
      {{1000, 2}, {1'000'000, 2}, {1'000'000, 3}, {100'000, 10}, {10'000, 30}}};
  for (const auto* kind : {"apart", "spheres", "overlapping"}) {
    for (const auto& [rows, columns] : sizes) {
      if (hullsvm::testing::compare(kind, rows, columns)) continue;
      fmt::print(stderr, "The distances differ.\n");
      return 1;
    }
  }
}
