// Cover's theorem: of the 2^n labellings of n points in general position in d dimensions,
// 2 * (C(n-1, 0) + ... + C(n-1, d)) are separable by a plane. This counts them exactly.

#include <hullsvm/hullsvm.hpp>
#include <iostream>

namespace {

long predicted(long points, long dimensions) {
  long sum = 0;
  for (long k = 0, choices = 1; k <= dimensions; ++k, choices = choices * (points - k) / k) {
    sum += choices;
  }
  return 2 * sum;
}

long counted(const hullsvm::Matrix& points, const hullsvm::Kernel& kernel) {
  long separable = 2;  // The labellings with one class.
  for (unsigned bits = 1; bits + 1 < 1U << points.rows(); ++bits) {
    std::vector<int> labels(points.rows());
    for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = static_cast<int>((bits >> i) & 1U);
    const auto fit =
        hullsvm::train(make_dataset(points, labels), {.kernel = kernel, .exact = true});
    separable += fit.status == hullsvm::Status::optimal ? 1 : 0;
  }
  return separable;
}

}  // namespace

int main() {
  // On (t, t^3) with t > 0, no three points share a line and no six share a conic.
  std::vector<std::vector<double>> rows;
  for (int t = 1; t <= 9; ++t) rows.push_back({1.0 * t, 1.0 * t * t * t});
  const auto points = hullsvm::Matrix::from_rows(rows);

  const long by_lines = counted(points, hullsvm::Linear{});
  const long by_conics = counted(points, hullsvm::Polynomial{.degree = 2});
  std::cout << "9 points, 512 labellings\n"
            << "separable by a line:  " << by_lines << ", predicted " << predicted(9, 2) << '\n'
            << "separable by a conic: " << by_conics << ", predicted " << predicted(9, 5) << '\n';
  return by_lines == predicted(9, 2) && by_conics == predicted(9, 5) ? 0 : 1;
}
