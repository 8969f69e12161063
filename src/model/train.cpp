#include "hullsvm/train.hpp"

#include <cmath>

#include "model/model_fit.hpp"
#include "model/validate.hpp"
#include "model/validation.hpp"
#include "support/parallel.hpp"

namespace hullsvm {

std::vector<RowWeight> Fit::warm_start() const {
  std::vector<RowWeight> start;
  const std::span<const Fit> fits = pairs.empty() ? std::span(this, 1) : pairs;
  for (Index k = 0; k < fits.size(); ++k) {
    for (const auto& row : fits[k].solution.support) start.push_back({row.row, row.alpha, k});
  }
  return start;
}

std::optional<double> width_of(const Fit& fit) {
  const auto& support = fit.solution.support;
  if (fit.status != Status::optimal || fit.options.task != Task::classify || support.empty() ||
      (fit.slack && fit.slack->is_constant)) {
    return std::nullopt;
  }
  // |w| = s |z|, where s = alpha / weight. Squared slack adds its own term to the square.
  const double mass = support.front().alpha / support.front().weight;
  double squared = mass * mass * fit.solution.distance_squared;
  if (fit.slack && !fit.solution.mu) squared -= 2 * *fit.solution.c * fit.slack->total_squared;
  const double width = 2 / std::sqrt(squared);
  return std::isnormal(width) ? std::optional(width) : std::nullopt;
}

Fit train(const Dataset& data, const TrainOptions& options) {
  check_options(options);
  Fit fit;
  with_threads(options.threads, [&] {
    Monitor monitor(options);
    const auto whole = std::make_shared<const TrainingRows>(data, options);
    const auto folds = options.folds ? std::optional<Folds>({*whole, options}) : std::nullopt;
    fit = fit_model(whole, options, monitor);
    if (folds && fit.model && !monitor.must_hurry()) {
      fit.validation = cross_validate(*folds, options, monitor);
    }
  });
  return fit;
}

}  // namespace hullsvm
