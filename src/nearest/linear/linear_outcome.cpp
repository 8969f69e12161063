#include "nearest/linear/linear_outcome.hpp"

#include "data/row_algebra.hpp"
#include "support/parallel.hpp"

namespace hullsvm {

CentredRows::CentredRows(const Matrix& x, const Problem<double>& problem) : given_(x) {
  constexpr double mostly_zeros = 0.3;
  if (density(x) < mostly_zeros) {
    if (!x.is_sparse()) own_ = x.to_sparse();
    return;
  }
  centre_ = problem.one_class ? std::vector<double>(x.columns()) : sample_centre(x);
  std::vector<double> values(x.rows() * x.columns());
  parallel_chunks(x.rows(), rows_per_task(x), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) subtract(x.row(i), centre_, &values[i * x.columns()]);
  });
  own_ = Matrix::dense(x.rows(), x.columns(), std::move(values));
}

Outcome linear_outcome(const CentredRows& rows, const Problem<double>& problem,
                       Variables& variables, std::span<const double> z) {
  const Matrix& x = rows.matrix();
  variables.make_feasible(problem);
  std::vector<double> sum(x.columns());
  for (std::size_t i = 0; i < x.rows(); ++i) {
    if (variables.weight[i] != 0) add_scaled(sum.data(), variables.weight[i], x.row(i));
  }
  if (z.empty()) z = sum;

  Outcome outcome;
  outcome.projections.resize(x.rows());
  project(x, z, outcome.projections);
  const Assessment assessment = assess(problem, variables, outcome.projections);
  NearestPair<double>& pair = outcome.pair = pair_of(variables, assessment);
  pair.z.assign(z.begin(), z.end());
  pair.gap = assessment.gap + vectors::squared_distance(z.data(), sum.data(), z.size());
  pair.norm_squared = squared_norm(z);
  for (const auto& [row, weight] : pair.weights) {
    pair.norm_squared += problem.diagonal[row] * weight * weight;
  }
  const double shift = vectors::dot(rows.centre().data(), z.data(), rows.centre().size());
  for (double& level : pair.levels) level += shift;
  for (double& projection : outcome.projections) projection += shift;
  pair.middle += shift;
  return outcome;
}

}  // namespace hullsvm
