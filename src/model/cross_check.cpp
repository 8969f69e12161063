#include "model/cross_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/numerals.hpp"

namespace hullsvm {
namespace {

/// What rounding alone may do to an optimal value.
constexpr double rounding_allowance = 1e-7;

std::string exact_mismatch(const Solution<Rational>& a, const Solution<Rational>& b) {
  if (a.objective != b.objective) return "the objectives differ";
  if (a.w != b.w) return "the values of w differ";
  if (a.b != b.b) return "the values of b differ";
  if (a.epsilon != b.epsilon) return "the values of epsilon differ";
  // With C, the mass and hence the distance need not be unique.
  const bool has_free_mass = a.objective && a.c;
  return has_free_mass || a.distance_squared == b.distance_squared ? "" : "the distances differ";
}

double optimal_value(const Solution<double>& solution) {
  return solution.dual_objective.value_or(solution.distance_squared);
}

/// Floating point cannot prove overlap, but can bring the hulls as near as it resolves.
bool may_overlap(const Answer& answer) {
  return answer.status == Status::overlap || answer.stop_reason == StopReason::unresolved;
}

std::string plane_mismatch(const TrainingSet& set, const Solution<double>& a,
                           const Solution<double>& b, double allowed) {
  double difference = 0;
  double size = 0;
  double moved = *a.b - *b.b;  // The change in the decision value between the hulls.
  for (std::size_t j = 0; j < a.w.size(); ++j) {
    difference += (a.w[j] - b.w[j]) * (a.w[j] - b.w[j]);
    size += a.w[j] * a.w[j];
    const double middle =
        a.positive_point.empty()
            ? set.data().features.row(set.source_row(0)).at(a.columns.empty() ? j : a.columns[j])
            : (a.positive_point[j] + a.negative_point[j]) / 2;
    moved += (a.w[j] - b.w[j]) * middle;
  }
  if (difference > allowed * allowed * std::max(size, a.objective.value_or(0))) {
    return "the values of w differ";
  }
  const double offset = std::abs(*a.b - set.target_centre<double>());
  const bool has_offset_as_unit = a.w.empty() || set.task() == Task::one_class;
  const double unit = set.whole().target_spread() + (has_offset_as_unit ? offset : 0);
  if (std::abs(moved) <= allowed * unit) return "";
  return fmt::format("b is {} by one route and {} by the other", brief(*a.b), brief(*b.b));
}

}  // namespace

CrossCheck compare(const TrainingSet& set, const Answer& first, const Answer& second,
                   double tolerance) {
  CrossCheck check;
  check.method = second.method;
  check.exact = first.exact && second.exact;
  const auto conclude = [&](std::string mismatch) {
    check.agrees = mismatch.empty();
    check.mismatch = std::move(mismatch);
    return check;
  };
  if (first.status == Status::overlap || second.status == Status::overlap) {
    return conclude(may_overlap(first) && may_overlap(second)
                        ? ""
                        : "one route finds that the hulls overlap, and the other does not");
  }

  const double a = optimal_value(first.solution);
  const double b = optimal_value(second.solution);
  check.difference = a == b ? 0 : std::abs(a - b) / std::max(std::abs(a), std::abs(b));
  if (check.exact) return conclude(exact_mismatch(*first.exact, *second.exact));
  if (second.status != Status::optimal) return conclude("the second route did not converge");
  const double gaps = first.gap.value_or(0) + second.gap.value_or(0);
  if (!(check.difference <= gaps + rounding_allowance)) {
    return conclude(fmt::format("the optimal values are {} and {}", brief(a), brief(b)));
  }
  // A gap bounds the square of the error in w.
  const double allowed = 4 * std::sqrt(gaps + rounding_allowance) + 10 * tolerance;
  return conclude(plane_mismatch(set, first.solution, second.solution, allowed));
}

}  // namespace hullsvm
