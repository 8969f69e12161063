// The RBF tile's arithmetic rate on one core, as a share of the rate of bare multiply-adds.

#include <fmt/format.h>

#include "kernel/kernel_matrix.hpp"
#include "support/parallel.hpp"
#include "support/problems.hpp"
#include "support/simd.hpp"
#include "timing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hullsvm::testing::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Runs independent multiply-adds in registers, and returns how many operations on floats they
/// were.
double bare_operations(float* seed) {
  constexpr hn::ScalableTag<float> tag;
  constexpr int chains = 12;
  constexpr int rounds = 1'000'000;
  const auto factor = hn::Set(tag, *seed);
  hn::Vec<decltype(tag)> sums[chains];
#pragma GCC unroll 12
  for (int k = 0; k < chains; ++k) sums[k] = hn::Set(tag, *seed + static_cast<float>(k));
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  auto total = hn::Zero(tag);
#pragma GCC unroll 12
  for (const auto& sum : sums) total = hn::Add(total, sum);
  *seed = hn::GetLane(total) / (2 * chains);
  return 2.0 * chains * rounds * static_cast<double>(hn::Lanes(tag));
}

}  // namespace hullsvm::testing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hullsvm::testing {
namespace {

HWY_EXPORT(bare_operations);

template <class Real>
void measure(std::size_t columns, double float_peak) {
  constexpr std::size_t rows = 4096;
  Random random(1);
  const Matrix x = clouds(random, rows, columns, 1).features;
  Terms<double> terms;
  for (Index i = 0; i < rows / 2; ++i) terms.push_back({i, random.normal()});
  const KernelMatrix matrix(Rbf{1 / real(columns)}, x);
  const KernelSum<Real> sum(matrix, terms);
  std::vector<double> values(rows);
  const double entries = real(rows * terms.size()) /
                         median_seconds([&] { sum.add_to(x, all_indices(rows), values.data()); });
  // One multiply-add for each column, each term of the exponential's polynomial, and the sum.
  const bool is_float = sizeof(Real) == sizeof(float);
  const double rate = entries * 2 * real(columns + (is_float ? 5 : 11) + 1);
  fmt::print("| {} | {} | {:.2f} | {:.0f} | {:.0f}% |\n", is_float ? "float" : "double", columns,
             entries / 1e9, rate / 1e9, 100 * rate / (is_float ? float_peak : float_peak / 2));
}

void measure_all() {
  float seed = 0.5;
  double operations = 0;
  const double seconds =
      median_seconds([&] { operations = HWY_DYNAMIC_DISPATCH(bare_operations)(&seed); });
  fmt::print(
      "Peak of one core: {:.0f} GFLOP/s in floats.\n\n| Tile | Columns | Billion entries/s | "
      "GFLOP/s | Share of peak |\n|---|--:|--:|--:|--:|\n",
      operations / seconds / 1e9);
  for (const std::size_t columns : {8U, 64U, 784U}) {
    measure<float>(columns, operations / seconds);
    measure<double>(columns, operations / seconds);
  }
}

}  // namespace
}  // namespace hullsvm::testing

int main() { hullsvm::with_threads(1, hullsvm::testing::measure_all); }
#endif
