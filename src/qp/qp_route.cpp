#include "qp/qp_route.hpp"

#include <algorithm>
#include <cmath>

#include "data/data_units.hpp"
#include "kernel/exact_values.hpp"
#include "kernel/mercer.hpp"
#include "qp/interior_point.hpp"
#include "qp/simplex.hpp"
#include "support/fail.hpp"

namespace hullsvm {
namespace {

constexpr std::size_t most_kernel_rows = 4000;
constexpr double most_low_rank_cells = 5e7;
constexpr std::size_t most_low_rank_columns = 2000;

// Sizes at which the exact solver takes about a second at most.
constexpr std::size_t most_primal_columns = 10;
constexpr std::size_t most_primal_rows = 200;
constexpr std::size_t most_dual_rows = 50;
constexpr std::size_t most_digits = 400;

bool is_linear_hard_margin(const TrainOptions& options) {
  return is_linear(options.kernel) && std::holds_alternative<HardMargin>(options.margin);
}

bool is_quick_exactly(const TrainingSet& set, const TrainOptions& options) {
  if (const auto& written = set.data().written) {
    std::size_t digits = 0;
    for (const auto& text : written->texts) digits = std::max(digits, text.second.size());
    if (digits * set.size() > most_digits * most_dual_rows) return false;
  }
  if (is_linear_hard_margin(options) && set.rows().columns() <= most_primal_columns) {
    return set.size() <= most_primal_rows;
  }
  // The exact solver does not check that its matrix is positive semidefinite.
  const auto* polynomial = std::get_if<Polynomial>(&options.kernel);
  const auto degree = static_cast<std::size_t>(polynomial != nullptr ? polynomial->degree : 1);
  return has_exact_values(options.kernel) && is_always_mercer(options.kernel) &&
         set.size() <= most_dual_rows && set.size() * degree <= 2 * most_dual_rows;
}

Answer exact_answer_at(const TrainingSet& set, const TrainOptions& options,
                       const qp::Dual<Rational>& dual, std::vector<Rational> alpha) {
  const auto point = qp::point_at(set, options.kernel, std::move(alpha));
  const bool overlap = dual.is_pair() && point.norm_squared == 0;
  Answer answer = exact_answer(overlap ? Status::overlap : Status::optimal,
                               qp::recover_primal(set, dual, options, point).solution);
  answer.method = "CGAL's exact QP solver";
  return answer;
}

Answer solve_exactly(const TrainingSet& set, const TrainOptions& options) {
  const qp::Dual<Rational> dual(set, options);
  const bool primal = is_linear_hard_margin(options) && set.rows().columns() <= most_primal_columns;
  return exact_answer_at(set, options, dual,
                         primal ? qp::solve_hard_primal(set, all_indices(set.size()))
                                : qp::solve_dual(set, options.kernel, dual));
}

/// If the heaviest rows of the two classes overlap, so do the classes.
std::optional<Answer> prove_overlap(const TrainingSet& set, const TrainOptions& options,
                                    const std::vector<double>& alpha) {
  if (!is_linear_hard_margin(options) || set.rows().columns() > most_primal_columns) return {};
  std::vector<Index> order = all_indices(set.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return alpha[a] > alpha[b]; });
  std::array<std::size_t, 2> taken{};
  std::erase_if(
      order, [&](Index row) { return ++taken[side_of(set.signs()[row])] > most_primal_rows / 2; });
  Answer answer = exact_answer_at(set, options, {set, options}, qp::solve_hard_primal(set, order));
  if (answer.status != Status::overlap) return {};
  return answer;
}

/// If a constant keeps every row in the tube, the objective is 0. No interior point comes
/// relatively near to that.
std::optional<qp::DualPoint<double>> flat_optimum(const TrainingSet& set,
                                                  const TrainOptions& options,
                                                  const qp::Dual<double>& dual) {
  std::array highest{-infinity, -infinity};
  for (std::size_t i = 0; i < set.size(); ++i) {
    double& own = highest[side_of(set.signs()[i])];
    own = std::max(own, dual.gains[i]);
  }
  if (highest[0] + highest[1] > 0) return std::nullopt;
  qp::DualPoint<double> point;
  point.alpha = point.projections = std::vector<double>(set.size());
  point.z.resize(is_linear(options.kernel) ? set.rows().columns() : 0);
  return point;
}

Answer solve_in_doubles(const TrainingSet& set, const TrainOptions& options, Monitor& monitor) {
  if (shows_indefinite(FeatureSpace(set, options.kernel), {})) {
    fail(
        "the kernel matrix is not positive semidefinite (Mercer's condition), so the QP route "
        "does not apply.");
  }
  const qp::Dual<double> dual(set, options);
  auto flat = set.task() == Task::regress ? flat_optimum(set, options, dual) : std::nullopt;
  const auto point =
      flat ? std::move(*flat) : qp::solve_interior(set, options.kernel, dual, monitor);
  auto [solution, separation] = qp::recover_primal(set, dual, options, point);

  Answer answer;
  answer.method = "an interior-point QP solver";
  answer.bounds.upper = std::sqrt(std::max(0.0, solution.distance_squared));
  if (dual.is_pair()) {
    const double proved = separation > 0 ? std::min(1.0, separation / point.norm_squared) : 0;
    answer.bounds.lower = proved * answer.bounds.upper;
    answer.gap = 1 - proved * proved;
  } else {
    answer.gap = relative_gap(solution);
    answer.bounds.lower = answer.bounds.upper * std::max(0.0, 1 - std::sqrt(*answer.gap));
  }
  answer.solution = std::move(solution);
  if (*answer.gap <= options.tolerance.value_or(1e-3)) {
    answer.status = Status::optimal;
    return answer;
  }
  const bool may_overlap = dual.is_pair() && answer.bounds.lower == 0;
  answer.stop_reason =
      monitor.stop_reason().value_or(may_overlap ? StopReason::unresolved : StopReason::stalled);
  if (answer.stop_reason != StopReason::unresolved) return answer;
  return prove_overlap(set, options, point.alpha).value_or(std::move(answer));
}

}  // namespace

void check_qp_size(const TrainingSet& set, const TrainOptions& options) {
  if (options.exact && options.solver == Solver::qp && !is_quick_exactly(set, options)) {
    fail(
        "the exact QP solver takes up to {} rows and {} columns for a linear hard margin, and up "
        "to {} rows otherwise. The hull route has no such limit: leave out --solver qp.",
        most_primal_rows, most_primal_columns, most_dual_rows);
  }
  const std::size_t columns = set.rows().columns();
  const bool fits =
      qp::uses_low_rank(set, options.kernel)
          ? columns <= most_low_rank_columns && real(columns * set.size()) <= most_low_rank_cells
          : set.size() <= most_kernel_rows;
  if (fits) return;
  fail(
      "the QP route takes up to {} rows with a kernel, and up to {} columns and {} cells with the "
      "linear one. Regression counts each row twice. At any size, --certificate and `hullsvm "
      "verify` check the answer.",
      most_kernel_rows, most_low_rank_columns, most_low_rank_cells);
}

Answer solve_by_qp(const TrainingSet& set, const TrainOptions& options, Monitor& monitor) {
  return is_quick_exactly(set, options) ? solve_exactly(set, options)
                                        : solve_in_doubles(set, options, monitor);
}

}  // namespace hullsvm
