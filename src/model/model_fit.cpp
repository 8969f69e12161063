#include "model/model_fit.hpp"

#include <algorithm>

#include "data/class_pairs.hpp"
#include "data/row_algebra.hpp"
#include "model/calibration.hpp"
#include "model/function_fit.hpp"
#include "model/model_parts.hpp"
#include "model/validate.hpp"

namespace hullsvm {
namespace {

/// A pair's check stands for all if it is the first to fail, or the least close.
void include_check(const Fit& pair, std::optional<CrossCheck>& all) {
  if (!pair.check || (all && !all->agrees)) return;
  const bool exact = pair.check->exact && (!all || all->exact);
  if (!all || !pair.check->agrees || pair.check->difference > all->difference ||
      (all->exact && !exact)) {
    all = pair.check;
  }
  all->exact = exact;
  if (!all->agrees) all->mismatch += " for " + pair.classes[0] + " and " + pair.classes[1];
}

void sum_up_pairs(Fit& fit) {
  fit.status = Status::optimal;
  fit.gap = 0;
  for (const Fit& pair : fit.pairs) {
    if (pair.status == Status::overlap) fit.status = Status::overlap;
    if (pair.status == Status::stopped && fit.status == Status::optimal) {
      fit.status = Status::stopped;
      fit.stop_reason = pair.stop_reason;
    }
    fit.gap = fit.gap && pair.gap ? std::optional(std::max(*fit.gap, *pair.gap)) : std::nullopt;
    fit.breaks_mercer = fit.breaks_mercer || pair.breaks_mercer;
    fit.iterations += pair.iterations;
    include_check(pair, fit.check);
  }
  if (fit.status != Status::stopped) fit.stop_reason.reset();
  fit.method = fit.pairs[0].method;
}

void fit_pairs(const TrainingSet::Whole& whole, Fit& fit, Monitor& monitor) {
  const auto members = whole->members();
  const auto pairs = class_pairs(members.size());
  TrainOptions shared = fit.options;
  constexpr std::size_t most_contacts = 10;
  shared.finds_contact = shared.finds_contact && pairs.size() <= most_contacts;
  std::vector<std::vector<RowWeight>> starts(pairs.size());
  for (const RowWeight& start : std::exchange(shared.warm_start, {})) {
    if (start.pair < starts.size()) starts[start.pair].push_back(start);
  }
  fit.pairs.resize(pairs.size());
  const std::size_t at_once = fits_at_once(*whole, shared, 2 * whole->size() / members.size());
  monitor.run_parts(pairs.size(), at_once, [&](std::size_t k, Monitor& own) {
    TrainOptions options = shared;
    options.warm_start = std::move(starts[k]);
    const TrainingSet set(whole, Task::classify, rows_of_pair(members, pairs[k]));
    fit.pairs[k] = fit_function(set, options, own);
  });
  sum_up_pairs(fit);
}

}  // namespace

std::size_t fits_at_once(const TrainingRows& whole, const TrainOptions& options, std::size_t rows) {
  const Matrix& x = whole.rows();
  const double cells = density(x) * real(x.columns());
  constexpr double worth_a_thread = 3e6;  // About a millisecond of work.
  if (real(whole.size()) * real(whole.size()) * (8 + cells) < worth_a_thread && !options.exact)
    return 1;
  // Each fit is allowed all the memory, so that its result does not depend on the others.
  constexpr double cached_cells = 60;
  const bool caches = !is_linear(options.kernel) && cells > cached_cells;
  const double bytes = 16e6 + real(rows) * (256 + 16 * cells + (caches ? 4 * real(rows) : 0));
  const double fitting = real(options.memory_megabytes) * (1 << 20) / bytes;
  return static_cast<std::size_t>(std::clamp(fitting, 1.0, 1e4));
}

Fit fit_model(const TrainingSet::Whole& whole, const TrainOptions& given, Monitor& monitor) {
  Fit fit;
  if (whole->classes().size() > 2) {
    check_classes(*whole);
    fit.options = with_defaults(*whole, given);
    fit.classes = whole->class_names();
    fit_pairs(whole, fit, monitor);
    fit.seconds = monitor.seconds();
  } else {
    fit = fit_function(TrainingSet(whole, given.task), given, monitor);
  }
  const std::span<const Fit> fits = fit.pairs.empty() ? std::span(&fit, 1) : fit.pairs;
  if (!std::all_of(fits.begin(), fits.end(), has_function)) return fit;

  const Stopwatch clock;
  ModelParts parts = parts_of(*whole, fits);
  if (given.probabilities && !calibrate(whole, fits, parts.functions, monitor)) {
    fit.status = Status::stopped;
    fit.stop_reason = monitor.stop_reason();
    parts.stopped_early = true;
  }
  fit.model.emplace(std::move(parts));
  fit.seconds += clock.seconds();
  return fit;
}

}  // namespace hullsvm
