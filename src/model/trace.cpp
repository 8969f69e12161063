#include "hullsvm/trace.hpp"

#include <algorithm>

#include "hullsvm/train.hpp"
#include "kernel/exact_values.hpp"
#include "model/translate.hpp"
#include "model/validate.hpp"
#include "nearest/steppers.hpp"
#include "support/big_float.hpp"
#include "support/fail.hpp"
#include "support/monitor.hpp"
#include "support/numerals.hpp"
#include "support/overloaded.hpp"

namespace hullsvm {
namespace {

template <class Scalar>
Scalar rounded(const Rational& value) {
  if constexpr (std::is_floating_point_v<Scalar>) {
    return static_cast<Scalar>(to_double(value));
  } else {
    return Scalar(value);
  }
}

template <class Scalar>
Rational held(const Scalar& value) {
  if constexpr (std::is_floating_point_v<Scalar>) {
    if (!std::isfinite(value)) {
      fail("the values overflow in {} bits. Try --arithmetic exact.", 8 * sizeof value);
    }
    return {double{value}};
  } else {
    return static_cast<Rational>(value);
  }
}

/// The rows and their kernel, with every operation in one arithmetic.
template <class Scalar>
class RowsIn {
 public:
  RowsIn(const TrainingSet& set, const Kernel& kernel)
      : set_(set), kernel_(kernel), rows_(set.size(), std::vector<Scalar>(set.rows().columns())) {
    for (std::size_t i = 0; i < set.size(); ++i) {
      for (const auto& [column, value] : set.exact_row(i)) {
        rows_[i][column] = rounded<Scalar>(value);
      }
    }
  }

  std::vector<Scalar> operator()(const Terms<Scalar>& terms) const {
    std::vector<Scalar> products(rows_.size());
    std::vector<Scalar> z(rows_[0].size());
    for (const auto& [row, weight] : terms) {
      for (std::size_t j = 0; is_linear(kernel_) && j < z.size(); ++j) {
        z[j] += weight * rows_[row][j];
      }
      for (Index i = 0; !is_linear(kernel_) && i < rows_.size(); ++i) {
        products[i] += weight * entry(i, row);
      }
    }
    for (std::size_t i = 0; is_linear(kernel_) && i < rows_.size(); ++i) {
      products[i] = dot(rows_[i], z);
    }
    return products;
  }

 private:
  static Scalar dot(const std::vector<Scalar>& a, const std::vector<Scalar>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), Scalar(0));
  }

  Scalar entry(Index a, Index b) const {
    using std::exp;
    using std::tanh;
    if (std::holds_alternative<Precomputed>(kernel_)) {
      return rows_[a].at(set_.precomputed_column(b));
    }
    if (const auto* k = std::get_if<Polynomial>(&kernel_)) {
      const Scalar base = rounded<Scalar>(k->gamma.exact()) * dot(rows_[a], rows_[b]) +
                          rounded<Scalar>(k->coef0.exact());
      Scalar power = base;
      for (int degree = 1; degree < k->degree; ++degree) power *= base;
      return power;
    }
    if constexpr (!std::is_same_v<Scalar, Rational>) {
      if (const auto* k = std::get_if<Sigmoid>(&kernel_)) {
        return tanh(Scalar(*k->gamma) * dot(rows_[a], rows_[b]) + Scalar(k->coef0));
      }
      if (const auto* k = std::get_if<Rbf>(&kernel_)) {
        std::vector<Scalar> apart = rows_[a];
        for (std::size_t j = 0; j < apart.size(); ++j) apart[j] -= rows_[b][j];
        return exp(-rounded<Scalar>(k->gamma->exact()) * dot(apart, apart));
      }
    }
    return Scalar(std::get<CustomKernel>(kernel_).function(set_.rows().row(a), set_.rows().row(b)));
  }

  const TrainingSet& set_;
  const Kernel& kernel_;
  std::vector<std::vector<Scalar>> rows_;
};

template <class Scalar>
class Tracer {
 public:
  Tracer(const TrainingSet& set, const TrainOptions& options, Monitor& monitor)
      : set_(set),
        options_(options),
        monitor_(monitor),
        problem_(pair_problem()),
        hulls_(problem_, RowsIn<Scalar>(set, options.kernel)) {}

  Trace run(Arithmetic arithmetic) {
    Trace trace{options_.algorithm, arithmetic, {record({})}};
    with_stepper(options_.algorithm, hulls_, [&](auto stepper) {
      for (;;) {
        if (const auto end = reason_to_end(trace)) return void(trace.end = *end);
        const auto step = stepper.step();
        const bool gained =
            step && held(hulls_.upper_bound_squared()) < trace.steps.back().upper_squared;
        if (!gained) return void(trace.end = TraceEnd::stalled);
        trace.steps.push_back(record(*step));
      }
    });
    const auto is_apart = [](const TraceStep& step) { return step.lower_squared > 0; };
    if (trace.steps.back().upper_squared > 0 &&
        std::any_of(trace.steps.begin(), trace.steps.end(), is_apart)) {
      trace.verdict = Separation::separable;
    } else if (trace.end == TraceEnd::converged || trace.end == TraceEnd::stalled) {
      trace.verdict = Separation::overlap;
    }
    return trace;
  }

 private:
  Problem<Scalar> pair_problem() const {
    const Problem<Rational> exact = translate<Rational>(set_, options_.margin);
    const auto in_scalars = [&](const PerRow<Rational>& values) {
      std::vector<Scalar> result;
      for (std::size_t i = 0; i < exact.size(); ++i) result.push_back(rounded<Scalar>(values[i]));
      return PerRow<Scalar>(std::move(result));
    };
    Problem<Scalar> problem;
    problem.signs = exact.signs;
    problem.mass = Scalar(1);
    if (exact.caps) problem.caps = in_scalars(*exact.caps);
    problem.diagonal = in_scalars(exact.diagonal);
    return problem;
  }

  std::vector<TracedRow> rows_of(const Terms<Scalar>& terms) const {
    std::vector<TracedRow> rows;
    for (const auto& [row, weight] : terms) {
      rows.push_back({set_.source_row(row), abs(held(weight))});
    }
    return rows;
  }

  TraceStep record(const Step<Scalar>& step) const {
    TraceStep result{rows_of(step.toward),
                     rows_of(step.away),
                     held(step.length),
                     rows_of(terms_of(hulls_.point())),
                     0,
                     std::max(Rational(0), held(hulls_.upper_bound_squared()))};
    const Rational separation = held(hulls_.separation());
    if (separation > 0 && result.upper_squared > 0) {
      result.lower_squared =
          std::min(result.upper_squared, separation * separation / result.upper_squared);
    }
    if constexpr (std::is_same_v<Scalar, Rational>) {
      for (const auto& row : result.weights) {
        result.digits = std::max(result.digits, denominator(row.weight).str().size());
      }
    }
    return result;
  }

  std::optional<TraceEnd> reason_to_end(const Trace& trace) {
    const TraceStep& last = trace.steps.back();
    const Rational closeness(1 - options_.tolerance.value_or(0));
    if (last.lower_squared >= closeness * closeness * last.upper_squared) {
      return TraceEnd::converged;
    }
    if (trace.steps.size() > options_.max_iterations.value_or(default_traced_steps)) {
      return TraceEnd::step_limit;
    }
    if (last.digits > most_traced_digits) return TraceEnd::size_limit;
    if (!monitor_.must_hurry()) return std::nullopt;
    return monitor_.stop_reason() == StopReason::time_limit ? TraceEnd::time_limit
                                                            : TraceEnd::interrupted;
  }

  const TrainingSet& set_;
  const TrainOptions& options_;
  Monitor& monitor_;
  Problem<Scalar> problem_;
  HullPair<Scalar> hulls_;
};

/// The answer that the traces are measured against.
Fit true_answer(const Dataset& data, TrainOptions options) {
  options.algorithm = Algorithm::automatic;
  options.max_iterations.reset();
  options.tolerance.reset();
  options.exact = has_exact_values(options.kernel);
  if (std::holds_alternative<Rbf>(options.kernel) && data.rows() <= 500 && has_any_precision) {
    options.digits = 60;
  }
  return train(data, options);
}

}  // namespace

TraceComparison trace(const Dataset& data, const TrainOptions& options,
                      const std::vector<Arithmetic>& arithmetics) {
  constexpr double most_cells = 2e6;
  TrainOptions given = options;
  given.exact = std::count(arithmetics.begin(), arithmetics.end(), Arithmetic::exact) > 0;
  check_options(given);
  if (given.algorithm == Algorithm::automatic) {
    fail("choose an --algorithm to trace: gilbert, mdm or wolfe.");
  }
  Monitor monitor(given);
  const TrainingSet set(data, given);
  if (real(set.size() * set.rows().columns()) > most_cells) {
    fail("{}: a trace takes up to {} cells, rows times columns.", data.name, most_cells);
  }

  TraceComparison result{complete_options(set, given), {}, {}};
  const Fit fit = true_answer(data, result.options);
  if (const auto& known = fit.exact ? fit.exact : fit.many_digits) {
    result.distance_squared = known->distance_squared;
  }
  if (fit.solution.mu && std::holds_alternative<SoftMargin>(given.margin)) {
    result.options.margin = fit.exact ? MuMargin{*fit.exact->mu} : MuMargin{*fit.solution.mu};
  }
  for (const Arithmetic arithmetic : arithmetics) {
    const auto run = [&](auto zero) {
      result.traces.push_back(Tracer<decltype(zero)>(set, result.options, monitor).run(arithmetic));
    };
    if (arithmetic == Arithmetic::float32) run(0.0F);
    if (arithmetic == Arithmetic::float64) run(0.0);
    if (arithmetic == Arithmetic::digits50) run(Digits50());
    if (arithmetic == Arithmetic::exact) run(Rational());
  }
  return result;
}

std::optional<double> TraceComparison::error_of(const Trace& trace) const {
  if (!distance_squared) return std::nullopt;
  const Rational& found = trace.steps.back().upper_squared;
  if (*distance_squared == 0) return root(found);
  const Rational excess = found / *distance_squared - 1;
  return std::abs(to_double(excess)) / (1 + root(excess + 1));
}

}  // namespace hullsvm
