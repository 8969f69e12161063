#include "model/hull_route.hpp"

#include <algorithm>
#include <cmath>

#include "exact/finish.hpp"
#include "kernel/exact_values.hpp"
#include "model/classifier.hpp"
#include "model/digits.hpp"
#include "model/engines.hpp"
#include "model/named_algorithm.hpp"
#include "model/shared_points.hpp"
#include "model/translate.hpp"
#include "nearest/linear/core_set.hpp"
#include "nearest/linear/overlap_proof.hpp"
#include "support/fail.hpp"
#include "support/limits.hpp"

namespace hullsvm {
namespace {

/// Doubles have settled a linear problem when the gap is below this.
constexpr double settled_gap = 1e-9;
/// Unless asked for, fractions get this many operations on machine words: a few seconds.
constexpr double unasked_exact_work = 1e10;
/// Beyond this many free rows, that is not enough to begin.
constexpr std::size_t most_unasked_free_rows = 300;
/// Up to this many, an exact common point takes milliseconds.
constexpr std::size_t few_free_rows = 40;

class HullRoute {
 public:
  HullRoute(const TrainingSet& set, const TrainOptions& options, Monitor& monitor, Trials* trials)
      : set_(set),
        options_(options),
        monitor_(monitor),
        problem_(translate<double>(set, options.margin, options.tube)),
        effort_(effort_for(set, options)) {
    effort_.trials = trials;
  }

  HullAnswer solve() && {
    const bool searches_quickly =
        is_linear(options_.kernel) && set_.rows().columns() <= few_free_rows;
    if (problem_.is_plain_pair() && !problem_.one_class && !searches_quickly) {
      if (auto pair = overlap_by_shared_rows(set_, options_)) {
        result_.answer = answer_from(set_, options_, exact_problem(), std::move(*pair));
        result_.answer.method = "a search for rows that occur in both classes";
        return std::move(result_);
      }
    }
    if (!is_in_range_of_doubles(set_)) return std::move(*this).solve_without_doubles();

    Outcome outcome = solve_approximately();
    result_.breaks_mercer = outcome.breaks_mercer;
    Status status = outcome.stop ? Status::stopped : Status::optimal;
    if (options_.digits && !options_.exact) {
      round_linear_terms(exact_problem());
      if (auto answer = finish_to_digits(set_, options_, problem_, outcome, monitor_)) {
        result_.answer = std::move(*answer);
        return std::move(result_);
      }
      outcome.stop = monitor_.stop_reason().value_or(StopReason::stalled);
      status = Status::stopped;
    } else if (is_proved_overlap(outcome)) {
      status = Status::overlap;
    } else if (options_.exact || wants_fractions(outcome)) {
      // A verdict is worth more patience than a better value is.
      const double share = outcome.stop == StopReason::unresolved ? 1 : 0.2;
      if (finish(outcome.pair.weights, outcome.method, share)) return std::move(result_);
      if (options_.exact || monitor_.must_hurry()) outcome.stop = monitor_.stop_reason();
      status = outcome.stop ? Status::stopped : Status::optimal;
    }
    report(std::move(outcome), status);
    return std::move(result_);
  }

 private:
  Problem<Rational> exact_problem() const {
    return translate<Rational>(set_, options_.margin, options_.tube);
  }

  /// The exact scan's error bounds hold for terms that are rounded once.
  void round_linear_terms(const Problem<Rational>& exact) {
    if (exact.linear.is_uniform()) return;
    std::vector<double> linear(exact.size());
    for (std::size_t i = 0; i < linear.size(); ++i) linear[i] = to_double(exact.linear[i]);
    problem_.linear = PerRow(std::move(linear));
  }

  HullAnswer solve_without_doubles() && {
    if (has_exact_values(options_.kernel) && finish({}, "", 1)) return std::move(result_);
    if (monitor_.stop_reason()) {
      result_.answer.stop_reason = monitor_.stop_reason();
      result_.answer.bounds.upper = std::numeric_limits<double>::max();
      return std::move(result_);
    }
    fail(
        "{}: the values are too large or too small for floating point, beyond {} or all within "
        "{}. Use --scale minmax.",
        set_.data().name, limits::magnitude, 1 / limits::magnitude);
  }

  Terms<double> warm_start() const {
    Terms<double> start;
    double mass = 0;
    for (const auto& [source, alpha, pair] : options_.warm_start) {
      const auto row = set_.find_row(source);
      const bool takes_second_copy = set_.task() == Task::regress && alpha < 0;
      if (!row || !std::isfinite(alpha) || !(alpha > 0 || takes_second_copy)) continue;
      start.push_back({*row + (takes_second_copy ? 1 : 0), alpha * set_.signs()[*row]});
      mass += std::abs(alpha) / real(problem_.groups());
    }
    for (std::size_t k = 0; problem_.mass && k < start.size(); ++k) {
      start[k].value *= *problem_.mass / mass;
    }
    return start;
  }

  Outcome solve_approximately() {
    Terms<double> start = warm_start();
    if (options_.algorithm != Algorithm::automatic) {
      NamedResult named = run_named_algorithm(set_, options_, problem_, monitor_);
      result_.algorithm_run = named.run;
      start = std::move(named.weights);
      if (monitor_.stop_reason()) {
        Outcome outcome = outcome_at(set_, options_.kernel, problem_, start);
        outcome.stop = monitor_.stop_reason();
        return outcome;
      }
    }
    Outcome outcome = solve_in_doubles(set_, options_.kernel, problem_, start, effort_, monitor_);
    if (!outcome.stop && relative_gap(outcome) > std::min(10 * effort_.tolerance, 0.5)) {
      const bool apart = *outcome.pair.gap < outcome.pair.norm_squared;
      outcome.stop =
          problem_.is_plain_pair() && !apart ? StopReason::unresolved : StopReason::stalled;
    }
    return outcome;
  }

  double relative_gap(const Outcome& outcome) const {
    double objective = outcome.pair.norm_squared / 2;
    for (const auto& [row, weight] : outcome.pair.weights) {
      objective += problem_.slope(row) * weight;
    }
    return *outcome.pair.gap > 0 ? *outcome.pair.gap / std::abs(objective) : 0;
  }

  std::size_t free_rows(const Outcome& outcome) const {
    const auto& weights = outcome.pair.weights;
    return static_cast<std::size_t>(
        std::count_if(weights.begin(), weights.end(), [&](const auto& term) {
          return !problem_.caps || std::abs(term.value) < (*problem_.caps)[term.index];
        }));
  }

  bool is_proved_overlap(const Outcome& outcome) const {
    return outcome.stop == StopReason::unresolved && is_linear(options_.kernel) &&
           !options_.exact && free_rows(outcome) > few_free_rows && core_set_fits(set_.rows()) &&
           proves_overlap(set_.rows(), column_rounding(set_), problem_, outcome.pair.weights);
  }

  bool wants_fractions(const Outcome& outcome) const {
    const bool linear = is_linear(options_.kernel);
    if (!linear && !std::holds_alternative<Polynomial>(options_.kernel)) return false;
    const bool stuck =
        outcome.stop == StopReason::unresolved || outcome.stop == StopReason::stalled;
    const bool to_precision = effort_.to_precision || (!problem_.caps && !options_.tolerance);
    const bool rough =
        linear && !outcome.stop && to_precision && relative_gap(outcome) > settled_gap;
    return (stuck || rough) && !outcome.breaks_mercer &&
           free_rows(outcome) <= most_unasked_free_rows;
  }

  bool finish(const Terms<double>& start, std::string_view method, double share_of_work) {
    const Problem<Rational> problem = exact_problem();
    round_linear_terms(problem);
    auto pair = finish_exactly(set_, options_.kernel, problem, problem_, start, monitor_,
                               options_.exact ? infinity : share_of_work * unasked_exact_work);
    if (!pair) return false;
    result_.answer = answer_from(set_, options_, problem, std::move(pair->pair));
    result_.answer.method = method.empty() ? "Wolfe's method in fractions"
                                           : std::string(method) + ", finished in fractions";
    return true;
  }

  void report(Outcome outcome, Status status) {
    const double first_weight = outcome.pair.weights.empty() ? 1 : outcome.pair.weights[0].value;
    Answer& answer = result_.answer;
    answer = answer_from(set_, options_, problem_, std::move(outcome.pair), status);
    answer.method = outcome.method;
    if (status == Status::stopped) answer.stop_reason = outcome.stop;
    if (answer.solution.support.empty()) return;
    result_.projections = std::move(outcome.projections);
    if (set_.task() == Task::regress) return;
    const double scale = answer.solution.support[0].alpha / std::abs(first_weight);
    for (double& projection : result_.projections) projection *= scale;
  }

  const TrainingSet& set_;
  const TrainOptions& options_;
  Monitor& monitor_;
  Problem<double> problem_;
  Effort effort_;
  HullAnswer result_;
};

}  // namespace

HullAnswer solve_by_hulls(const TrainingSet& set, const TrainOptions& options, Monitor& monitor,
                          Trials* trials) {
  return HullRoute(set, options, monitor, trials).solve();
}

}  // namespace hullsvm
