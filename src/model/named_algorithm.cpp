#include "model/named_algorithm.hpp"

#include <algorithm>
#include <cmath>

#include "data/row_algebra.hpp"
#include "geometry/class_hull.hpp"
#include "kernel/feature_space.hpp"
#include "model/engines.hpp"
#include "nearest/linear/linear_outcome.hpp"
#include "nearest/steppers.hpp"

namespace hullsvm {
namespace {

std::vector<Index> hull_vertices(const TrainingSet& set) {
  std::vector<Index> vertices;
  for (const Sign sign : {Sign{-1}, Sign{1}}) {
    for (const Index row : hull_of_rows(set.data(), set.source_rows_of(sign)).vertices) {
      vertices.push_back(*set.find_row(row));
    }
  }
  std::sort(vertices.begin(), vertices.end());
  return vertices;
}

/// The nearest-pair problem behind a C margin. Its mu is the one that the optimum's mass gives.
Problem<double> with_unit_mass(const TrainingSet& set, const TrainOptions& options,
                               Problem<double> problem, Monitor& monitor, double& mass) {
  if (problem.caps) {
    const Outcome solved =
        solve_in_doubles(set, options.kernel, problem, {}, effort_for(set, options), monitor);
    mass = 0;
    for (const auto& term : solved.pair.weights) mass += std::abs(term.value) / 2;
    if (mass == 0) mass = (*problem.caps)[0];
    std::vector<double> caps(problem.size());
    for (std::size_t i = 0; i < caps.size(); ++i) caps[i] = (*problem.caps)[i] / mass;
    problem.caps = PerRow(std::move(caps));
  }
  problem.mass = 1;
  problem.linear = {};
  return problem;
}

/// `work` is what the space has cost so far, in multiplications.
AlgorithmRun step_until_done(const TrainOptions& options, HullPair<double>& hulls, double& work,
                             std::size_t dimensions, Monitor& monitor) {
  // Gilbert's zigzag can go on for ever; this budget is about a second.
  constexpr std::size_t most_steps = 100'000;
  constexpr double most_work = 4e9;
  const double tolerance = options.tolerance.value_or(1e-10);
  const double rows = real(hulls.point().weights.size());
  const double first = hulls.upper_bound_squared();
  AlgorithmRun run;
  with_stepper(options.algorithm, hulls, [&](auto stepper) {
    for (;; ++run.steps) {
      const double squared = std::max(0.0, hulls.upper_bound_squared());
      run.bounds.upper = std::sqrt(squared);
      if (squared <= 16 * epsilon * first) return;
      const double separation = hulls.separation();
      run.bounds.lower =
          std::clamp(separation / run.bounds.upper, run.bounds.lower, run.bounds.upper);
      if (squared - separation <= tolerance * squared / 2) return;
      const double corral =
          options.algorithm == Algorithm::wolfe ? real(std::min(run.steps, dimensions)) : 0;
      work += rows * (100 + 8 * corral) + corral * corral * corral;
      const bool spent = !options.max_iterations && (run.steps >= most_steps || work > most_work);
      if (spent || monitor.should_stop() || !stepper.step()) return;
      monitor.count();
    }
  });
  return run;
}

NamedResult run_in_input_space(const Matrix& x, const TrainOptions& options,
                               const Problem<double>& problem, Monitor& monitor) {
  const CentredRows centred(x, problem);
  const Matrix& rows = centred.matrix();
  double work = 0;
  HullPair<double> hulls(problem, [&](const Terms<double>& terms) {
    std::vector<double> z(rows.columns());
    for (const auto& [row, weight] : terms) add_scaled(z.data(), weight, rows.row(row));
    std::vector<double> projections(rows.rows());
    project(rows, z, projections);
    work += real(rows.values().size());
    return projections;
  });
  const std::size_t dimensions = problem.diagonal.is_zero() ? x.columns() + 1 : x.rows();
  const AlgorithmRun run = step_until_done(options, hulls, work, dimensions, monitor);
  return {terms_of(hulls.point()), run};
}

NamedResult run_on_vertices(const TrainingSet& set, const TrainOptions& options, Monitor& monitor) {
  const std::vector<Index> vertices = hull_vertices(set);
  Problem<double> problem;
  problem.mass = 1;
  for (const Index row : vertices) problem.signs.push_back(set.signs()[row]);
  NamedResult result = run_in_input_space(set.rows().select(vertices), options, problem, monitor);
  for (auto& term : result.weights) term.index = vertices[term.index];
  result.run.hull_vertices = vertices.size();
  return result;
}

NamedResult run_in_feature_space(const TrainingSet& set, const TrainOptions& options,
                                 const Problem<double>& problem, Monitor& monitor) {
  const FeatureSpace space(set, options.kernel);
  double work = 0;
  HullPair<double> hulls(problem, [&](const Terms<double>& terms) {
    work += real(set.size() * (terms.size() + 8)) * space.matrix().cost() / 4;
    return space.project(terms);
  });
  const AlgorithmRun run = step_until_done(options, hulls, work, set.size(), monitor);
  return {terms_of(hulls.point()), run};
}

}  // namespace

NamedResult run_named_algorithm(const TrainingSet& set, const TrainOptions& options,
                                const Problem<double>& problem, Monitor& monitor) {
  const bool linear = is_linear(options.kernel);
  if (linear && problem.mass && !problem.caps && set.data().features.columns() <= 3) {
    return run_on_vertices(set, options, monitor);
  }
  double mass = 1;
  const Problem<double> pair =
      problem.mass ? problem : with_unit_mass(set, options, problem, monitor, mass);
  NamedResult result = linear ? run_in_input_space(set.rows(), options, pair, monitor)
                              : run_in_feature_space(set, options, pair, monitor);
  const double distance = result.run.bounds.upper;
  if (!problem.diagonal.is_zero() && distance > 0) mass = 2 / (distance * distance);
  for (auto& term : result.weights) term.value *= mass;
  return result;
}

}  // namespace hullsvm
