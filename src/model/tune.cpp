// One part of the search is a gamma and a fold. For each pair of classes it climbs through the
// values of C, with the kernel values and the weights of the last fit. A fit that passes its limits
// ends the climbs of its gamma, since larger C is slower still.

#include "hullsvm/tune.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "data/class_pairs.hpp"
#include "model/function_fit.hpp"
#include "model/model_fit.hpp"
#include "model/model_parts.hpp"
#include "model/validate.hpp"
#include "model/validation.hpp"
#include "nearest/feature/trials.hpp"
#include "support/fail.hpp"
#include "support/numerals.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// A fit may take this long, or so many times as long as the first of its climb.
constexpr double least_patience_seconds = 3;
constexpr double patience = 100;

/// The powers of 4 from `first` on, times the power of 2 nearest `centre`.
std::vector<double> ladder(double centre, int first, int count) {
  std::vector<double> values;
  for (int k = first; k < first + count; ++k) {
    values.push_back(std::ldexp(1, static_cast<int>(std::lround(std::log2(centre))) + 2 * k));
  }
  return values;
}

std::vector<double> ascending(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

bool has_gamma(const Kernel& kernel) {
  return std::visit(
      [](const auto& k) {
        return requires { k.gamma; };
      },
      kernel);
}

TrainOptions options_at(TrainOptions options, const GridPoint& point) {
  if (!std::holds_alternative<SoftMargin>(options.margin)) options.margin = SoftMargin{};
  std::get<SoftMargin>(options.margin).c = point.c;
  std::visit(
      [&](auto& kernel) {
        if constexpr (requires { kernel.gamma; }) kernel.gamma = *point.gamma;
      },
      options.kernel);
  return options;
}

class Search {
 public:
  Search(const TrainingRows& whole, const TrainOptions& options, Tuning& tuning)
      : whole_(whole),
        options_(options_for_folds(options)),
        tuning_(tuning),
        folds_(whole, options),
        scores_(tuning.points.size() * folds_.count()),
        climbs_(tuning.points.size() / tuning.cs.size()) {
    options_.exact = false;
    options_.tolerance = options_.tolerance.value_or(1e-3);
    for (auto& climb : climbs_) climb = tuning.cs.size();
  }

  void run() {
    Monitor monitor(options_);
    // The middle gammas come first, so that a search cut short has seen the likeliest.
    std::vector<Index> order = all_indices(climbs_.size());
    const auto from_middle = [&](Index k) { return std::abs(2.0 * k + 1 - real(order.size())); };
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return from_middle(a) < from_middle(b); });
    const std::size_t at_once = std::max<std::size_t>(fits_at_once(whole_, options_, whole_.size()),
                                                      whole_.size() <= 1000 ? 64 : 1);
    monitor.run_parts(order.size() * folds_.count(), at_once, [&](std::size_t part, Monitor& own) {
      score(order[part / folds_.count()], part % folds_.count(), own);
    });
    tuning_.stop_reason = monitor.stop_reason();
    tuning_.seconds = monitor.seconds();
  }

  CrossValidation validation_at(std::size_t point) const {
    return sum_up(whole_, std::span(scores_).subspan(point * folds_.count(), folds_.count()));
  }

 private:
  void score(std::size_t gamma, std::size_t fold, Monitor& monitor) {
    if (monitor.must_hurry()) return;
    const Dataset others = folds_.others(fold);
    const auto rows = std::make_shared<const TrainingRows>(others, options_);
    std::vector<std::vector<Fit>> fits(tuning_.cs.size());  // By C, then by pair.
    std::size_t reached = fits.size();
    if (rows->classes().size() > 2) {
      const auto members = rows->members();
      for (const ClassPair pair : class_pairs(members.size())) {
        const TrainingSet set(rows, Task::classify, rows_of_pair(members, pair));
        reached = climb(set, gamma, std::span(fits).first(reached), monitor);
      }
    } else {
      reached = climb(TrainingSet(rows, options_.task), gamma, fits, monitor);
    }
    if (reached == 0) return;
    std::vector<Fit> all;
    for (std::size_t k = 0; k < reached; ++k) {
      std::move(fits[k].begin(), fits[k].end(), std::back_inserter(all));
    }
    auto scores = score_fold(whole_, parts_of(*rows, all), folds_.held_out(fold));
    for (std::size_t k = 0; k < reached; ++k) {
      scores_[(gamma * fits.size() + k) * folds_.count() + fold] = std::move(scores[k]);
    }
  }

  /// Adds a fit for each C in turn, and returns how many it finished.
  std::size_t climb(const TrainingSet& set, std::size_t gamma, std::span<std::vector<Fit>> fits,
                    Monitor& monitor) {
    Trials trials;
    std::optional<double> seconds;
    std::size_t k = 0;
    for (; k < std::min<std::size_t>(fits.size(), climbs_[gamma]) && !monitor.must_hurry(); ++k) {
      if (k > 0 && is_final(set, fits[k - 1].back())) {
        fits[k].push_back(fits[k - 1].back());
        continue;
      }
      TrainOptions options = options_at(options_, tuning_.points[gamma * tuning_.cs.size() + k]);
      if (k > 0) options.warm_start = raised(fits[k - 1].back(), tuning_.cs[k] / tuning_.cs[k - 1]);
      Monitor own(monitor, seconds.value_or(first_patience()));
      Fit fit = fit_function(set, options, own, &trials);
      if (fit.status != Status::optimal || !has_function(fit)) {
        climbs_[gamma] = std::min<std::size_t>(climbs_[gamma], k);
        break;
      }
      if (!seconds) seconds = std::max(least_patience_seconds, patience * own.seconds());
      fit.options.warm_start = {};
      fits[k].push_back(std::move(fit));
    }
    return k;
  }

  /// Before any fit has been timed: as long as many passes over the whole kernel matrix take.
  double first_patience() const {
    constexpr double seconds_per_product = 1e-9;
    const double products = real(whole_.size()) * real(whole_.rows().values().size());
    return least_patience_seconds +
           seconds_per_product * (products + 30 * std::pow(whole_.size(), 2));
  }

  /// If no row is at its cap, a larger C changes nothing.
  static bool is_final(const TrainingSet& set, const Fit& fit) {
    const auto& [c, loss] = std::get<SoftMargin>(fit.options.margin);
    const double nearly_cap = 0.999 * c.value();
    const auto& support = fit.solution.support;
    return loss == Loss::hinge && !fit.options.tube.nu && !set.is_weighted() &&
           std::all_of(support.begin(), support.end(),
                       [&](const auto& row) { return std::abs(row.alpha) < nearly_cap; });
  }

  /// While most support rows are at their caps, the alphas grow with C.
  static std::vector<RowWeight> raised(const Fit& fit, double factor) {
    std::vector<RowWeight> start = fit.warm_start();
    if (fit.slack && 3 * fit.slack->rows > 2 * start.size()) {
      for (RowWeight& row : start) row.weight *= factor;
    }
    return start;
  }

  const TrainingRows& whole_;
  TrainOptions options_;
  Tuning& tuning_;
  Folds folds_;
  std::vector<FoldScore> scores_;                 // By point, then by fold.
  std::vector<std::atomic<std::size_t>> climbs_;  // By gamma: how many Cs are worth trying.
};

void lay_out_grid(const TrainingRows& whole, const TuneOptions& given, Tuning& tuning) {
  const TrainOptions& options = given.train;
  if (!has_gamma(options.kernel) && !given.gammas.empty()) fail("this kernel has no gamma.");
  tuning.cs = given.cs.empty() ? ladder(whole.target_spread(), -2, 8) : given.cs;
  if (has_gamma(options.kernel)) {
    tuning.gammas = given.gammas.empty() ? ladder(whole.default_gamma(), -3, 7) : given.gammas;
  }
  constexpr std::size_t most_points = 10'000;
  if (tuning.cs.size() * std::max<std::size_t>(tuning.gammas.size(), 1) > most_points) {
    fail("the grid has more points than the limit of {}.", most_points);
  }
  for (const double c : tuning.cs) check_options(options_at(options, {c, 1.0, {}}));
  for (const double gamma : tuning.gammas) check_options(options_at(options, {1, gamma, {}}));
  tuning.cs = ascending(tuning.cs);
  tuning.gammas = ascending(tuning.gammas);
  for (std::size_t g = 0; g < std::max<std::size_t>(tuning.gammas.size(), 1); ++g) {
    const auto gamma = tuning.gammas.empty() ? std::nullopt : std::optional(tuning.gammas[g]);
    for (const double c : tuning.cs) tuning.points.push_back({c, gamma, {}});
  }
}

/// Of equal scores, the one with the best neighbours, and then the smoothest.
std::optional<std::size_t> best_point(const Tuning& tuning, double sign) {
  const std::size_t width = tuning.cs.size();
  std::optional<std::size_t> best;
  std::pair<double, double> highest;
  for (std::size_t k = 0; k < tuning.points.size(); ++k) {
    const auto& own = tuning.points[k].score;
    if (!own) continue;
    double around = 0;
    for (const std::size_t other :
         {k - width, k + width, k % width > 0 ? k - 1 : k, (k + 1) % width > 0 ? k + 1 : k}) {
      around += other < tuning.points.size() ? tuning.points[other].score.value_or(*own) : *own;
    }
    const std::pair merit{sign * *own, sign * around};
    if (!best || merit > highest) std::tie(best, highest) = std::pair(k, merit);
  }
  return best;
}

Tuning search_and_fit(const Dataset& data, const TuneOptions& given) {
  TrainOptions options = given.train;
  const bool regresses = options.task == Task::regress;
  const auto whole = std::make_shared<const TrainingRows>(data, options);
  if (whole->classes().size() > 2) check_classes(*whole);
  if (regresses && !options.tube.epsilon && !options.tube.nu) {
    options.tube.epsilon = Number::parse(with_digits(Rational(whole->target_spread() / 10), 2));
  }
  Tuning tuning;
  lay_out_grid(*whole, given, tuning);
  Search search(*whole, options, tuning);
  search.run();
  for (std::size_t k = 0; k < tuning.points.size(); ++k) {
    const CrossValidation found = search.validation_at(k);
    if (found.unfinished_folds > 0) continue;
    tuning.points[k].score = regresses ? found.errors.mean_squared : found.accuracy;
  }
  const auto best = best_point(tuning, regresses ? -1 : 1);
  if (!best) {
    fail("no point of the grid was finished. {}",
         tuning.stop_reason ? "The search needs more time." : "Try smaller values with --C.");
  }
  tuning.best = *best;

  options = options_at(options, tuning.points[*best]);
  options.max_seconds.reset();
  options.max_iterations.reset();
  Monitor monitor(options);
  tuning.fit = fit_model(whole, options, monitor);
  tuning.fit.validation = search.validation_at(*best);
  return tuning;
}

}  // namespace

Tuning tune(const Dataset& data, const TuneOptions& options) {
  if (options.train.task == Task::one_class) {
    fail("one class has no labels to score a search by. Choose --nu and --gamma with `train`.");
  }
  if (!std::holds_alternative<SoftMargin>(options.train.margin) &&
      !std::holds_alternative<HardMargin>(options.train.margin)) {
    fail("the search is for C. Only a regression takes --nu beside it.");
  }
  check_options(options_at(options.train, {1, 1.0, {}}));
  Tuning tuning;
  with_threads(options.train.threads, [&] { tuning = search_and_fit(data, options); });
  return tuning;
}

}  // namespace hullsvm
