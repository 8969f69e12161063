// What fractions cost for soft margins and for the path in mu.

#include <fmt/format.h>

#include <sstream>

#include "hullsvm/hullsvm.hpp"
#include "peers/cgal_qp.hpp"
#include "peers/child_process.hpp"
#include "support/problems.hpp"
#include "timing.hpp"

namespace hullsvm::testing {
namespace {

Dataset blobs(std::size_t rows, std::size_t columns) {
  std::istringstream table(
      hullsvm::generate(Pattern::blobs, {.rows = rows, .columns = columns, .noise = 2}));
  return read_dataset(table, "blobs");
}

double seconds_for(const Dataset& data, bool exact) {
  return median_seconds([&] { train(data, {.margin = SoftMargin{}, .exact = exact}); });
}

void compare_with_doubles(std::string_view name, const Dataset& data) {
  const double rounded = seconds_for(data, false);
  const double exact = seconds_for(data, true);
  fmt::print("| {} | {:.3g} | {:.3g} | {:.2f} |\n", name, 1e3 * rounded, 1e3 * exact,
             exact / rounded);
}

/// Doubles the rows until CGAL needs over a minute.
void compare_with_cgal() {
  fmt::print(
      "\n| Rows x 3 | hullsvm, ms | CGAL's QP solver, ms | Times faster |\n|--:|--:|--:|--:|\n");
  for (std::size_t rows = 500;; rows *= 2) {
    Random random(1);
    // Products of these are exact in doubles, which lets CGAL use its floating-point filters.
    const Dataset data = transformed(clouds(random, rows, 3, 2), [](double v, std::size_t) {
      return std::round(v * 4096) / 4096;
    });
    const Rational objective =
        *train(data, {.margin = SoftMargin{}, .exact = true}).exact->objective;
    const auto cgal = prepare_cgal_soft_margin(data);
    std::fflush(stdout);
    const auto theirs = within_seconds(60, [&] {
      Rational found;
      const double seconds = median_seconds([&] { found = cgal(); });
      return found == objective ? std::optional(seconds) : std::nullopt;
    });
    if (!theirs) return;
    const double ours = seconds_for(data, true);
    fmt::print("| {} | {:.3g} | {:.0f} | {:.0f} |\n", rows, 1e3 * ours, 1e3 * *theirs,
               *theirs / ours);
  }
}

void time_path(std::string_view name, const Dataset& data) {
  MuPath found;
  const double whole = median_seconds([&] { found = path(data); });
  const double afresh = median_seconds([&] {
    for (const Breakpoint& point : found.breakpoints) {
      train(data, {.margin = MuMargin{point.mu}, .exact = true});
    }
  });
  fmt::print("| {} | {} | {:.3g} | {:.4g} | {:.1f} |\n", name, found.breakpoints.size(),
             1e3 * whole, 1e3 * afresh, afresh / whole);
}

}  // namespace
}  // namespace hullsvm::testing

/// The argument, if any, is the folder of public data sets.
int main(int argc, char** argv) {
  using namespace hullsvm::testing;
  fmt::print("| C-SVM, C = 1 | Doubles, ms | Exact, ms | Ratio |\n|---|--:|--:|--:|\n");
  if (argc > 1) {
    compare_with_doubles("banknote",
                         hullsvm::read_dataset(std::filesystem::path(argv[1]) / "banknote.csv"));
  }
  Random random(1);
  compare_with_doubles("100,000 x 3, decimals", blobs(100'000, 3));
  compare_with_doubles("100,000 x 3, doubles", clouds(random, 100'000, 3, 2));

  fmt::print(
      "\n| 1,000 x 2 | Breakpoints | Path, ms | Afresh at each, ms | Times faster "
      "|\n|---|--:|--:|--:|--:|\n");
  time_path("decimals", blobs(1000, 2));
  time_path("doubles", clouds(random, 1000, 2, 3));
  compare_with_cgal();
}
