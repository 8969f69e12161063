// Each round picks a core set of extreme and free rows, solves it, and updates the projections.
// Core sets are solved by pair moves, first in floats and then in doubles. Where those crawl, or
// full precision is wanted, Wolfe's method takes over on a core set that holds every free row.

#include "nearest/feature/engine.hpp"

#include <algorithm>
#include <cmath>

#include "nearest/feature/core_choice.hpp"
#include "nearest/feature/core_matrix.hpp"
#include "nearest/feature/gram_face.hpp"
#include "nearest/feature/pair_moves.hpp"
#include "nearest/feature/projections.hpp"
#include "nearest/feature/stored.hpp"
#include "nearest/feature/trials.hpp"
#include "nearest/merged_rows.hpp"

namespace hullsvm {
namespace {

/// A core set's own matrix must cost little beside the update of all rows. Fewer rows take more
/// rounds, and more take longer for each move.
constexpr std::size_t smallest_core = 192;
constexpr std::size_t largest_core = 768;
/// Pair moves crawl when a core set takes this many for each of its rows.
constexpr std::size_t moves_per_row = 20;

class Engine {
 public:
  Engine(const FeatureSpace& space, const Problem<double>& problem, Variables start,
         const Effort& effort, bool convex, Monitor& monitor)
      : problem_(problem),
        effort_(effort),
        monitor_(monitor),
        rows_(start.size()),
        most_free_rows_(convex ? largest_face(effort.memory_bytes) : 0),
        state_(space, problem, std::move(start), effort),
        choice_(problem),
        core_size_(std::clamp(rows_ / 8, smallest_core, largest_core)) {}

  struct Result {
    Variables variables;
    std::vector<double> projections;  ///< Empty if there was no time to refresh them.
    Assessment assessment;
    std::optional<StopReason> stop;
  };

  Result run() {
    if (!refresh()) return unfinished();
    const auto stop = reach(effort_.tolerance);
    if (!is_fresh_ && !refresh()) return unfinished();
    if (stop == StopReason::unresolved) {  // What rounding may hide counts in the upper bound.
      assessment_.norm_squared = std::abs(assessment_.norm_squared) + state_.worst_noise();
      assessment_.gap += assessment_.norm_squared;
    }
    if (stop || !effort_.to_precision) {
      auto [variables, projections] = std::move(state_).release();
      return {std::move(variables), std::move(projections), assessment_, stop};
    }
    Result result{state_.all(), state_.values(), assessment_, stop};

    constexpr double precision = 1e-11;
    state_.use_doubles();
    uses_wolfe_ = is_polishing_ = true;
    reach(precision);
    if (is_fresh_ && assessment_.violation < result.assessment.violation &&
        assessment_.meets(effort_.tolerance)) {
      return {state_.all(), state_.values(), assessment_, std::nullopt};
    }
    return result;
  }

 private:
  static std::size_t largest_face(std::size_t memory_bytes) {
    constexpr double bytes_per_entry = 16;  // The matrix, and its factor with room to grow.
    const double fitting = std::sqrt(real(memory_bytes) / bytes_per_entry) - real(largest_core);
    return static_cast<std::size_t>(std::clamp(fitting, 256.0, 4096.0));
  }

  /// Runs rounds until fresh projections meet the tolerance, or says why not.
  std::optional<StopReason> reach(double tolerance) {
    double aim = tolerance;
    for (int fruitless = 0; !monitor_.should_stop();) {
      if (is_fresh_ && assessment_.meets(tolerance)) {
        return state_.worst_noise() <= std::max(tolerance, effort_.tolerance) * assessment_.unit
                   ? std::nullopt
                   : std::optional(dead_end());
      }
      if (is_fresh_ && assessment_.violation <= aim * assessment_.unit) {
        aim = assessment_.violation / assessment_.unit / 4;  // The gap is still too wide.
      }
      const double before = assessment_.violation / std::abs(assessment_.unit);
      const bool converged = solve_active_rows(aim);
      if (monitor_.should_stop() || !refresh()) break;
      if (problem_.is_plain_pair() && assessment_.norm_squared <= state_.noise(epsilon)) {
        return dead_end();
      }
      const bool gained = assessment_.violation / std::abs(assessment_.unit) < before / 2;
      if (assessment_.meets(tolerance) || (converged && gained)) continue;
      if (!converged && escalate()) continue;
      if (++fruitless > (converged ? 30 : 2)) return dead_end();
    }
    return is_fresh_ && assessment_.meets(tolerance) ? std::nullopt : monitor_.stop_reason();
  }

  StopReason dead_end() const {
    if (!problem_.is_plain_pair()) return StopReason::stalled;
    if (assessment_.norm_squared < -1e3 * state_.noise(epsilon)) return StopReason::not_mercer;
    const bool apart = assessment_.norm_squared - assessment_.gap > 4 * state_.noise(epsilon);
    return apart ? StopReason::stalled : StopReason::unresolved;
  }

  /// Takes the next stronger means; false if there is none.
  bool escalate() {
    const bool had_floats = state_.uses_floats();
    state_.use_doubles();
    return !std::exchange(uses_wolfe_, true) || had_floats;
  }

  /// False if the rounds ceased to make progress.
  bool solve_active_rows(double aim) {
    double best = infinity;
    double best_objective = objective_;
    std::size_t rounds_since_best = 0;
    std::size_t crawling_rounds = 0;
    for (std::size_t round = 0; !monitor_.should_stop(); ++round) {
      choice_.rank(state_.active(), state_.values());
      const double violation = choice_.violation();
      const double enough = aim * std::abs(choice_.unit());
      if (violation <= enough && round > 0) return true;
      if (problem_.is_plain_pair() && objective_ <= 0 && round > 0) return false;
      monitor_.set_gap(estimated_gap());

      const double relative = violation / std::abs(choice_.unit());
      const bool gained =
          relative < 0.9 * best || best_objective - objective_ > 0.05 * std::abs(objective_);
      rounds_since_best = gained ? 0 : rounds_since_best + 1;
      if (gained) std::tie(best, best_objective) = std::pair(std::min(best, relative), objective_);
      if (rounds_since_best > (is_polishing_ ? 3 : 50 + 3 * rows_ / core_size_)) return false;
      if (crawling_rounds > 3 && !uses_wolfe_ && free_rows().size() <= most_free_rows_) {
        return false;
      }

      shrink(violation);
      const std::size_t moves_before = monitor_.iterations();
      const double change = solve_core_set(enough);
      is_fresh_ = false;
      objective_ += change;
      if (!(change < 0)) return false;
      const bool crawled = monitor_.iterations() - moves_before >= moves_per_row * core_.size();
      crawling_rounds = crawled ? crawling_rounds + 1 : 0;
    }
    return true;
  }

  /// For the progress line, and so renewed only as often as that is.
  double estimated_gap() {
    if (monitor_.seconds() < next_estimate_) return estimate_;
    next_estimate_ = monitor_.seconds() + 0.04;
    const double gap = assess(problem_, state_.active(), state_.values()).gap;
    estimate_ = std::min(1.0, gap / (gap + std::abs(objective_)));
    return estimate_;
  }

  /// Drops the rows far from the margin, if they are enough to be worth the copying.
  void shrink(double violation) {
    if (state_.cache() != nullptr || state_.active().size() <= 2 * core_size_) return;
    constexpr double reach = 0.75;
    std::vector<Index> kept = choice_.rows_in_play(reach * violation);
    if (5 * kept.size() > 4 * state_.active().size()) return;
    if (kept.size() < core_size_) {
      choice_.add_extremes(core_size_ - kept.size(), kept);
      std::sort(kept.begin(), kept.end());
    }
    std::erase_if(core_, [&](Index i) { return !std::binary_search(kept.begin(), kept.end(), i); });
    for (Index& i : core_) {
      i = static_cast<Index>(std::lower_bound(kept.begin(), kept.end(), i) - kept.begin());
    }
    state_.shrink_to(kept);
    choice_.rank(state_.active(), state_.values());
  }

  std::vector<Index> free_rows() const {
    std::vector<Index> rows = all_indices(state_.active().size());
    std::erase_if(rows, [&](Index i) { return !state_.active().is_free(i); });
    return rows;
  }

  /// Returns the change in the objective.
  double solve_core_set(double enough) {
    if (uses_wolfe_) {
      if (auto rows = free_rows(); rows.size() <= most_free_rows_ && most_free_rows_ > 0) {
        core_ = std::move(rows);
        choice_.add_extremes(is_polishing_ ? 64 : core_size_ / 2, core_);
        return solve_by_wolfe(enough);
      }
    }
    if (moves_among_all_rows()) {
      core_ = all_indices(rows_);
      return move_in_core(state_.cache()->all_rows().data(), enough);
    }
    choose_core_for_moves();
    return state_.uses_floats() ? solve_by_moves<float>(enough) : solve_by_moves<double>(enough);
  }

  /// Many fits repay a whole matrix, in which moves need no copy of a part.
  bool moves_among_all_rows() {
    constexpr std::size_t most_rows = 2000;
    return effort_.trials != nullptr && rows_ <= most_rows && state_.cache() != nullptr &&
           state_.cache()->capacity() == rows_ && problem_.diagonal.is_zero();
  }

  void choose_core_for_moves() {
    // The free rows that joined last stay, since their weights are the least settled.
    std::erase_if(core_, [&](Index i) { return !state_.active().is_free(i); });
    if (core_.size() > core_size_ / 2) core_.erase(core_.begin(), core_.end() - core_size_ / 2);
    const std::size_t added = core_size_ - core_.size();
    // Near the end the free rows are mostly known, and are best solved all together.
    constexpr double near_the_end = 1.5;
    if (choice_.violation() < near_the_end * std::abs(choice_.unit())) {
      auto rows = free_rows();
      if (rows.size() > core_.size() && rows.size() <= most_free_rows_) core_ = std::move(rows);
    }
    const std::size_t size = core_.size() + added;
    choice_.take_levels(state_.active(), state_.values(), core_);
    choice_.add_scattered(added * 7 / 10, choice_.violation() / 20, core_);
    choice_.add_extremes(size - core_.size(), core_);
  }

  template <class Real>
  double solve_by_moves(double enough) {
    const std::vector<Real*> lines = matrix_.lines<Real>(core_.size());
    state_.fill_core_matrix(core_, lines.data());
    for (std::size_t k = 0; k < core_.size(); ++k) {
      lines[k][k] += static_cast<Real>(state_.active().diagonal[core_[k]]);
    }
    return move_in_core<Real>(lines.data(), enough);
  }

  template <class Real>
  double move_in_core(const Real* const* lines, double enough) {
    Variables core = state_.active().select(core_);
    std::vector<double> gradients(core.size());
    for (std::size_t k = 0; k < core.size(); ++k) {
      gradients[k] = core.gradient(k, state_.values()[core_[k]]);
    }
    // The more of the problem a core set holds, the further it pays to solve it.
    const bool is_whole = core.size() == state_.active().size();
    const double reduction = is_whole ? 1e-4 : core.size() > core_size_ ? 0.05 : 0.3;
    const MoveLimits limits{0.8 * enough, reduction,
                            std::min(moves_per_row * core.size(), monitor_.iterations_left())};
    monitor_.count(move_pairs(core, gradients, problem_.groups(), lines, limits));
    return state_.update(core_, core.weight);
  }

  double solve_by_wolfe(double enough) {
    const std::vector<double*> lines = matrix_.lines<double>(core_.size());
    state_.fill_core_matrix(core_, lines.data());
    std::vector<double> projections;
    for (const Index i : core_) projections.push_back(state_.values()[i]);
    GramFace face(state_.active().select(core_), problem_.groups(), lines.data(),
                  std::move(projections), enough / 4);
    face.solve(monitor_);
    return state_.update(core_, face.variables().weight);
  }

  bool refresh() {
    const auto drift = state_.refresh(monitor_);
    if (!drift) return false;
    assessment_ = assess(problem_, state_.active(), state_.values());
    objective_ = assessment_.objective;
    // Refreshing removes the floats' errors only while those are small beside the margin.
    constexpr double tolerable_drift = 0.05;
    if (*drift > tolerable_drift * std::abs(assessment_.unit)) state_.use_doubles();
    core_.clear();
    is_fresh_ = true;
    return true;
  }

  /// The best that is known without a refresh.
  Result unfinished() {
    Assessment known = assessment_;
    if (state_.active().size() > 0) known = assess(problem_, state_.active(), state_.values());
    const Variables& all = state_.all();
    known.norm_squared = 2 * objective_;
    for (std::size_t i = 0; i < all.size(); ++i) {
      known.norm_squared -= 2 * all.slope[i] * all.weight[i];
    }
    known.middle = (known.levels[0] + known.levels[problem_.groups() - 1]) / 2;
    return {all, {}, known, monitor_.stop_reason()};
  }

  const Problem<double>& problem_;
  const Effort& effort_;
  Monitor& monitor_;
  std::size_t rows_;
  std::size_t most_free_rows_;
  Projections state_;
  CoreChoice choice_;
  std::size_t core_size_;
  CoreMatrix own_matrix_;
  CoreMatrix& matrix_ = effort_.trials != nullptr ? effort_.trials->core_matrix : own_matrix_;
  std::vector<Index> core_;

  Assessment assessment_;  // As of the last refresh.
  bool is_fresh_ = false;
  double objective_ = 0;
  bool uses_wolfe_ = false;
  bool is_polishing_ = false;  // The tolerance is met, and only precision is wanted.
  double next_estimate_ = 0.04;
  double estimate_ = 1;
};

}  // namespace

Outcome solve_in_feature_space(const FeatureSpace& space, const Problem<double>& problem,
                               const Terms<double>& start, const Effort& effort, bool convex,
                               Monitor& monitor) {
  std::vector<Index> copies;
  const MergedRows merged(space.rows(), problem,
                          effort.trials != nullptr ? effort.trials->first_copies : copies);
  Variables variables = merged.merge(start);
  variables.make_feasible(problem);
  constexpr std::size_t most_stored_trial_rows = 200;  // Beyond that, the shared cache is quicker.
  auto stored =
      variables.size() <= (effort.trials != nullptr ? most_stored_trial_rows : most_stored_rows)
          ? solve_with_stored_matrix(space, problem, variables, effort, convex, monitor)
          : std::nullopt;
  const auto result =
      stored ? Engine::Result{variables, *stored, assess(problem, variables, *stored), {}}
             : Engine(space, problem, std::move(variables), effort, convex, monitor).run();

  Outcome outcome{pair_of(result.variables, result.assessment),
                  result.stop,
                  {},
                  "MDM on core sets in feature space"};
  outcome.pair.weights = merged.spread(result.variables);
  if (result.projections.empty()) {
    outcome.pair.gap.reset();
  } else {
    outcome.projections = merged.repeat(result.projections);
  }
  return outcome;
}

}  // namespace hullsvm
