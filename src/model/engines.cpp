#include "model/engines.hpp"

#include "data/row_algebra.hpp"
#include "kernel/mercer.hpp"
#include "nearest/feature/engine.hpp"
#include "nearest/feature/trials.hpp"
#include "nearest/linear/core_set.hpp"
#include "nearest/linear/linear_outcome.hpp"
#include "nearest/linear/newton.hpp"
#include "nearest/linear/wide.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

/// Up to this many rows, full precision costs milliseconds.
constexpr std::size_t small_problem = 1000;
/// Up to this many columns, Wolfe's method finishes a soft margin in a pass or two.
constexpr std::size_t few_columns = 64;

bool has_limit_passed(const Outcome& outcome) {
  return outcome.stop && outcome.stop != StopReason::stalled &&
         outcome.stop != StopReason::unresolved;
}

/// Whether factoring a matrix of the columns costs no more than some passes over the rows.
bool suits_newton(const Matrix& x) {
  constexpr double most_columns = 2000;
  constexpr double passes = 3000;
  const double columns = real(x.columns());
  return columns <= most_columns &&
         columns * columns * columns <= passes * real(x.values().size()) + 1e6;
}

/// More columns than rows: the rows' products with each other are the smaller description.
Outcome solve_by_products(const TrainingSet& set, const Problem<double>& problem,
                          const Terms<double>& start, Effort effort, Monitor& monitor) {
  const CentredRows rows(set.rows(), problem);
  effort.trials = nullptr;  // These rows do not outlive the fit.
  const Outcome solved = solve_in_feature_space(FeatureSpace(rows.matrix(), Linear{}), problem,
                                                start, effort, true, monitor);
  Variables variables(problem, solved.pair.weights);
  Outcome outcome = linear_outcome(rows, problem, variables, {});
  outcome.stop = solved.stop;
  outcome.method = solved.method;
  return outcome;
}

Outcome solve_linear(const TrainingSet& set, const Problem<double>& problem,
                     const Terms<double>& start, Effort effort, Monitor& monitor) {
  const Matrix& x = set.rows();
  const bool can_finish = problem.diagonal.is_zero() && core_set_fits(x);
  const auto finish = [&](const Terms<double>& weights) {
    return solve_on_core_set(x, set.magnitudes(), column_rounding(set), problem, weights, monitor);
  };
  if (!problem.caps && can_finish) {
    if (start.empty()) return finish(start);
    Variables variables(problem, start);
    variables.make_feasible(problem);
    return finish(variables.terms());
  }
  if (!suits_newton(x) || (!problem.caps && problem.diagonal.is_zero())) {
    const bool few_rows = real(x.rows()) <= (density(x) > 0.1 ? 20 : 0.3) * small_problem ||
                          (effort.to_precision && x.rows() <= small_problem);
    return few_rows ? solve_by_products(set, problem, start, effort, monitor)
                    : solve_wide(x, problem, start, effort, monitor);
  }

  if (effort.to_precision && !can_finish) effort.tolerance = std::min(effort.tolerance, 1e-6);
  Outcome outcome = solve_by_newton(x, problem, start, effort, monitor);
  if (has_limit_passed(outcome) || (!outcome.stop && !effort.to_precision)) return outcome;
  if (can_finish) return finish(outcome.pair.weights);
  return outcome;
}

Outcome solve_with_kernel(const TrainingSet& set, const Kernel& kernel,
                          const Problem<double>& problem, const Terms<double>& start,
                          const Effort& effort, Monitor& monitor) {
  std::optional<FeatureSpace> own;
  auto& kept = effort.trials != nullptr ? effort.trials->space : own;
  const FeatureSpace& space = kept ? *kept : kept.emplace(set, kernel);
  const bool convex = !shows_indefinite(space, {});
  Outcome outcome = solve_in_feature_space(space, problem, start, effort, convex, monitor);
  outcome.breaks_mercer = !convex || outcome.stop == StopReason::not_mercer ||
                          (!monitor.must_hurry() && shows_indefinite(space, outcome.pair.weights));
  if (outcome.breaks_mercer && outcome.stop == StopReason::unresolved) {
    outcome.stop = StopReason::not_mercer;
  }
  return outcome;
}

/// The outcome of the same problem with its classes swapped.
Outcome mirrored(Outcome outcome, const Problem<double>& problem) {
  NearestPair<double>& pair = outcome.pair;
  for (auto& term : pair.weights) term.value = -term.value;
  for (auto* values : {&pair.z, &outcome.projections}) {
    for (double& value : *values) value = -value;
  }
  pair.levels = {-pair.levels[problem.groups() - 1], -pair.levels[0]};
  pair.middle = -pair.middle;
  return outcome;
}

}  // namespace

Effort effort_for(const TrainingSet& set, const TrainOptions& options) {
  Effort effort;
  effort.tolerance = options.tolerance.value_or(effort.tolerance);
  effort.memory_bytes =
      std::min(options.memory_megabytes, std::numeric_limits<std::size_t>::max() >> 20) << 20;
  const bool narrow = is_linear(options.kernel) && set.rows().columns() <= few_columns;

  const bool polishes = options.polishes || !options.tolerance;
  const bool is_small = set.whole().size() <= small_problem;
  effort.to_precision = options.exact || options.digits || (polishes && (is_small || narrow));
  return effort;
}

bool is_in_range_of_doubles(const TrainingSet& set) {
  const double largest = *std::max_element(set.magnitudes().begin(), set.magnitudes().end());
  const auto& written = set.data().written;
  const bool is_all_zero = largest == 0 && (!written || written->texts.empty());
  return is_all_zero || (largest <= limits::magnitude && largest >= 1 / limits::magnitude);
}

std::vector<double> column_rounding(const TrainingSet& set) {
  std::vector<double> rounding(set.rows().columns());
  for (std::size_t j = 0; j < rounding.size(); ++j) rounding[j] = set.rounding(j);
  return rounding;
}

Outcome solve_in_doubles(const TrainingSet& set, const Kernel& kernel,
                         const Problem<double>& problem, const Terms<double>& start,
                         const Effort& effort, Monitor& monitor) {
  // Within the tolerance, engines favour one sign. The names of the classes must not matter.
  if (problem.signs[0] < 0 && (!is_linear(kernel) || !problem.is_plain_pair() || problem.caps)) {
    Problem<double> swapped = problem;
    for (Sign& sign : swapped.signs) sign = static_cast<Sign>(-sign);
    Terms<double> swapped_start = start;
    for (auto& term : swapped_start) term.value = -term.value;
    return mirrored(solve_in_doubles(set, kernel, swapped, swapped_start, effort, monitor),
                    problem);
  }
  Outcome outcome = is_linear(kernel)
                        ? solve_linear(set, problem, start, effort, monitor)
                        : solve_with_kernel(set, kernel, problem, start, effort, monitor);
  drop_specks(problem, outcome.pair.weights);
  return outcome;
}

Outcome outcome_at(const TrainingSet& set, const Kernel& kernel, const Problem<double>& problem,
                   const Terms<double>& weights) {
  Variables variables(problem, weights);
  if (is_linear(kernel)) return linear_outcome({set.rows(), problem}, problem, variables, {});
  Outcome outcome;
  outcome.projections = FeatureSpace(set, kernel).project(weights);
  outcome.pair = pair_of(variables, assess(problem, variables, outcome.projections));
  return outcome;
}

}  // namespace hullsvm
