// The whole exact hard margin, beside CGAL's Polytope_distance_d with Gmpzf.

#include <fmt/format.h>

#include "hullsvm/train.hpp"
#include "peers/cgal_distance.hpp"
#include "peers/child_process.hpp"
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

constexpr unsigned time_limit = 10;

std::optional<double> time_cgal(const Dataset& data, const Rational& distance) {
  const auto cgal = prepare_cgal_distance(data);
  return within_seconds(time_limit, [&] {
    Rational found;
    const double seconds = median_seconds([&] { found = cgal(); }, 0.1);
    return found == distance ? std::optional(seconds) : std::nullopt;
  });
}

/// Averages over several seeds, since either solver's time depends on the draw.
void compare(std::string_view kind, std::size_t rows, std::size_t columns) {
  const unsigned seeds = rows <= 1000 ? 10 : 3;
  unsigned finished = 0;
  double ours = 0;
  double theirs = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const Dataset data = problem(kind, random, rows, columns);
    Rational distance;
    const double own = median_seconds(
        [&] { distance = train(data, {.exact = true}).exact->distance_squared; }, 0.1);
    const auto other = time_cgal(data, distance);
    ours += own;
    theirs += other.value_or(time_limit);
    finished += other ? 1 : 0;
  }
  const char* at_least = finished < seeds ? "> " : "";
  fmt::print("| {} | {} x {} | {:.3g} | {}{:.5g} | {}{:.1f} |\n", kind, rows, columns,
             1e3 * ours / seeds, at_least, 1e3 * theirs / seeds, at_least, theirs / ours);
  std::fflush(stdout);
}

}  // namespace
}  // namespace hullsvm::testing

int main() try {
  fmt::print(
      "| Classes | Rows x columns | hullsvm, ms | CGAL, ms | Times faster "
      "|\n|---|---|--:|--:|--:|\n");
  constexpr std::array<std::array<std::size_t, 2>, 5> sizes{
      {{1000, 2}, {1'000'000, 2}, {1'000'000, 3}, {100'000, 10}, {10'000, 30}}};
  for (const auto* kind : {"apart", "spheres", "overlapping"}) {
    for (const auto& [rows, columns] : sizes) hullsvm::testing::compare(kind, rows, columns);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
