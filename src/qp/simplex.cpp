#include "qp/simplex.hpp"

#include <CGAL/QP_functions.h>
#include <CGAL/QP_models.h>
#include <CGAL/boost_mp.h>

#include "kernel/exact_values.hpp"
#include "support/integers.hpp"

namespace hullsvm::qp {
namespace {

// Each program is scaled to whole numbers, on which the solver is quickest.
using Program = CGAL::Quadratic_program<Integer>;

auto solve(const Program& program) {
  CGAL::Quadratic_program_options options;
  options.set_pricing_strategy(CGAL::QP_BLAND);  // Any other rule can cycle.
  return CGAL::solve_quadratic_program(program, Integer(), options);
}

}  // namespace

std::vector<Rational> solve_hard_primal(const TrainingSet& set, std::span<const Index> rows) {
  std::vector<Terms<Rational>> cells;
  Integer common = 1;
  for (const Index row : rows) {
    for (const auto& cell : cells.emplace_back(set.exact_row(row))) {
      include_denominator(common, cell.value);
    }
  }
  const auto b = static_cast<int>(set.rows().columns());
  Program program(CGAL::LARGER, false, 0, false, 0);
  for (int j = 0; j < b; ++j) program.set_d(j, j, 1);
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const int sign = set.signs()[rows[k]] > 0 ? 1 : -1;
    const auto constraint = static_cast<int>(k);
    for (const auto& [column, value] : cells[k]) {
      program.set_a(static_cast<int>(column), constraint, times_denominator(value * sign, common));
    }
    program.set_a(b, constraint, sign);
    program.set_b(constraint, 1);
  }

  const auto solution = solve(program);
  std::vector<Rational> alpha(set.size());
  Rational total;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const auto at = static_cast<int>(k);
    alpha[rows[k]] = abs(Integer(solution.is_infeasible()
                                     ? solution.infeasibility_certificate_begin()[at]
                                     : solution.optimality_certificate_numerators_begin()[at]));
    total += alpha[rows[k]];
  }
  for (const Index row : rows) alpha[row] *= 2 / total;
  return alpha;
}

std::vector<Rational> solve_dual(const TrainingSet& set, const Kernel& kernel,
                                 const Dual<Rational>& dual) {
  const ExactKernel entry(set, kernel);
  std::vector<std::vector<Rational>> q(set.size());
  Integer objective_unit = 1;
  Integer alpha_unit = 1;  // The variables are alpha times this.
  for (Index i = 0; i < set.size(); ++i) {
    for (Index j = 0; j <= i; ++j) q[i].push_back(entry(i, j) * (set.signs()[i] * set.signs()[j]));
    if (!dual.diagonal.empty()) q[i][i] += dual.diagonal[i];
    for (const Rational& value : q[i]) include_denominator(objective_unit, value);
  }
  for (const Rational& gain : dual.gains) include_denominator(objective_unit, gain);
  for (const Rational& cap : dual.caps) include_denominator(alpha_unit, cap);
  if (dual.mass) include_denominator(alpha_unit, *dual.mass);

  Program program(CGAL::EQUAL, true, 0, false, 0);
  for (Index row = 0; row < set.size(); ++row) {
    const auto i = static_cast<int>(row);
    for (Index j = 0; j <= row; ++j) {
      program.set_d(i, static_cast<int>(j), times_denominator(q[row][j], objective_unit));
    }
    if (!dual.caps.empty()) program.set_u(i, true, times_denominator(dual.caps[row], alpha_unit));
    const Sign sign = set.signs()[row];
    if (dual.mass) {
      program.set_a(i, sign > 0 ? 0 : 1, 1);
      program.set_b(sign > 0 ? 0 : 1, times_denominator(*dual.mass, alpha_unit));
    } else {
      program.set_a(i, 0, sign > 0 ? 1 : -1);
    }
    if (dual.is_pair()) continue;
    program.set_c(i, -times_denominator(dual.gains[row], objective_unit) * alpha_unit);
  }

  const auto solution = solve(program);
  std::vector<Rational> alpha;
  for (auto value = solution.variable_values_begin(); value != solution.variable_values_end();
       ++value) {
    alpha.push_back(ratio(value->numerator(), value->denominator() * alpha_unit));
  }
  return alpha;
}

DualPoint<Rational> point_at(const TrainingSet& set, const Kernel& kernel,
                             std::vector<Rational> alpha) {
  DualPoint<Rational> point;
  point.alpha = std::move(alpha);
  point.projections.resize(set.size());
  std::vector<Index> support = all_indices(set.size());
  std::erase_if(support, [&](Index row) { return point.alpha[row] == 0; });
  if (is_linear(kernel)) {
    point.z.resize(set.rows().columns());
    point.class_sums = {point.z, point.z};
    for (const Index row : support) {
      for (const auto& [column, value] : set.exact_row(row)) {
        point.class_sums[side_of(set.signs()[row])][column] += point.alpha[row] * value;
      }
    }
    for (std::size_t j = 0; j < point.z.size(); ++j) {
      point.z[j] = point.class_sums[1][j] - point.class_sums[0][j];
      point.norm_squared += point.z[j] * point.z[j];
    }
    for (Index i = 0; point.norm_squared > 0 && i < set.size(); ++i) {
      for (const auto& [column, value] : set.exact_row(i)) {
        point.projections[i] += point.z[column] * value;
      }
    }
    return point;
  }
  const ExactKernel entry(set, kernel);
  for (Index i = 0; i < set.size(); ++i) {
    for (const Index j : support) {
      point.projections[i] += point.alpha[j] * set.signs()[j] * entry(i, j);
    }
    point.norm_squared += point.alpha[i] * set.signs()[i] * point.projections[i];
  }
  return point;
}

}  // namespace hullsvm::qp
