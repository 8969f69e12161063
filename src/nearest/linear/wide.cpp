// Each row's weight in turn moves to its best value. The other half of each move is a debt that
// the row's group owes, which is charged by the square and priced into the level after each sweep
// (the method of multipliers). Rows far from the margin sit out until the others have converged.

#include "nearest/linear/wide.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "data/row_algebra.hpp"
#include "kernel/kernel_matrix.hpp"
#include "nearest/feature/core_matrix.hpp"
#include "nearest/feature/pair_moves.hpp"
#include "nearest/linear/linear_outcome.hpp"

namespace hullsvm {
namespace {

/// Of a typical row's curvature. More slows each move, and less slows the level.
constexpr double penalty_share = 0.02;
/// Of a sweep's violation: how near its level a row must be to stay, and how far to be stubborn.
constexpr double reach_share = 0.2;
constexpr double stubborn_share = 0.05;

class Sweeper {
 public:
  Sweeper(const Matrix& x, const Problem<double>& problem, Variables& variables)
      : x_(x), problem_(problem), v_(variables), z_(x.columns()), curvature_(x.rows()) {
    for (std::size_t i = 0; i < x.rows(); ++i) {
      curvature_[i] = squared_norm(x.row(i).values) + v_.diagonal[i];
      if (v_.weight[i] != 0) add_scaled(z_.data(), v_.weight[i], x.row(i));
    }
    std::vector<double> sorted = curvature_;
    const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
    std::nth_element(sorted.begin(), middle, sorted.end());
    penalty_ = *middle > 0 ? penalty_share * *middle : 1;
    restore_rows();
  }

  const std::vector<double>& z() const { return z_; }
  double unit() const { return margin_unit(problem_, levels_); }
  bool has_all_rows() const { return active_.size() == x_.rows(); }
  std::size_t active_rows() const { return active_.size(); }

  void restore_rows() {
    active_ = all_indices(x_.rows());
    reach_ = infinity;
  }
  /// The weights were made feasible.
  void settle_debts(std::vector<double> z) {
    debts_ = {};
    z_ = std::move(z);
  }

  /// Returns the largest upward plus the largest downward violation that it met.
  double sweep() {
    for (std::size_t k = active_.size(); k > 1; --k) {
      std::swap(active_[k - 1], active_[(std::uint64_t{random_()} * k) >> 32]);
    }
    double highest = 0;
    double lowest = 0;
    std::size_t kept = 0;
    for (std::size_t k = 0; k < active_.size(); ++k) {
      prefetch(k);
      const Index i = active_[k];
      const std::size_t group = v_.group[i];
      const RowView row = x_.row(i);
      const double excess =
          v_.gradient(i, dot(row, z_.data())) - levels_[group] + penalty_ * debts_[group];
      const bool can_move = excess < 0 ? v_.can_rise(i) : v_.can_fall(i);
      if (can_move || std::abs(excess) <= reach_) active_[kept++] = i;
      if (!can_move) continue;
      if (std::abs(excess) > stubborn_) stubborn_rows_.push_back({i, std::abs(excess)});
      highest = std::max(highest, excess);
      lowest = std::min(lowest, excess);
      const double weight =
          std::clamp(v_.weight[i] - excess / (curvature_[i] + penalty_), v_.lower[i], v_.upper[i]);
      const double change = weight - std::exchange(v_.weight[i], weight);
      debts_[group] += change;
      add_scaled(z_.data(), change, row);
    }
    active_.resize(kept);
    reach_ = (highest - lowest) * reach_share;
    for (std::size_t g = 0; g < problem_.groups(); ++g) levels_[g] -= penalty_ * debts_[g];
    stubborn_ = (highest - lowest) * stubborn_share;
    move_stubborn_rows();
    return highest - lowest;
  }

 private:
  /// Nearly equal rows undo each other's single moves. Pair moves among the worst rows settle them.
  void move_stubborn_rows() {
    constexpr std::size_t most_rows = 64;
    Terms<double> worst = std::exchange(stubborn_rows_, {});
    std::stable_sort(worst.begin(), worst.end(),
                     [](const auto& a, const auto& b) { return a.value > b.value; });
    std::vector<Index> rows;
    for (std::size_t k = 0; k < std::min(worst.size(), most_rows); ++k) {
      rows.push_back(worst[k].index);
    }
    if (rows.size() < 2) return;

    Variables core = v_.select(rows);
    const std::vector<double*> lines = matrix_.lines<double>(rows.size());
    products_.fill(x_, rows, rows, lines.data());
    std::vector<double> gradients(rows.size());
    for (std::size_t k = 0; k < rows.size(); ++k) {
      gradients[k] = core.gradient(k, dot(x_.row(rows[k]), z_.data()));
      lines[k][k] += core.diagonal[k];
    }
    move_pairs(core, gradients, problem_.groups(), lines.data(), {0, 0.01, 20 * rows.size()});
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const double change = core.weight[k] - std::exchange(v_.weight[rows[k]], core.weight[k]);
      if (change != 0) add_scaled(z_.data(), change, x_.row(rows[k]));
    }
  }
  void prefetch(std::size_t k) const {
    if (k + 2 >= active_.size() || !x_.is_sparse()) return;
    const RowView row = x_.row(active_[k + 2]);
    for (std::size_t cell = 0; cell < std::min<std::size_t>(row.size(), 64); cell += 8) {
      __builtin_prefetch(&row.values[cell]);
      __builtin_prefetch(&row.columns[cell]);
    }
  }

  const Matrix& x_;
  const Problem<double>& problem_;
  Variables& v_;
  std::vector<double> z_;
  std::vector<double> curvature_;
  std::array<double, 2> levels_{};
  std::array<double, 2> debts_{};
  double penalty_ = 0;
  double stubborn_ = infinity;
  Terms<double> stubborn_rows_;
  KernelMatrix products_{Linear{}, x_};
  CoreMatrix matrix_;
  std::vector<Index> active_;
  double reach_ = infinity;
  std::mt19937 random_;  // NOLINT(cert-*): the same order on every run is wanted.
};

}  // namespace

Outcome solve_wide(const Matrix& x, const Problem<double>& problem, const Terms<double>& start,
                   const Effort& effort, Monitor& monitor) {
  const CentredRows rows(x, problem);
  Variables variables = Variables::feasible_near(problem, start);
  Sweeper sweeper(rows.matrix(), problem, variables);

  // It has stalled when this many visits to each row do not halve the violation.
  constexpr std::size_t patience = 3000;
  double best = infinity;
  std::size_t visits_since_best = 0;
  double aim = effort.tolerance;
  double milestone = 0.1;  // Of the violation, at which all rows are looked at again.
  for (;;) {
    const bool had_all_rows = sweeper.has_all_rows();
    visits_since_best += sweeper.active_rows() + 64;
    const double violation = sweeper.sweep() / std::abs(sweeper.unit());
    monitor.count();
    if (violation < best / 2) {
      best = violation;
      visits_since_best = 0;
    }
    const bool stalled = visits_since_best > patience * x.rows();
    if (violation > aim && !stalled && !monitor.should_stop()) {
      if (violation > milestone) continue;
      milestone = violation / 10;
      if (!had_all_rows) sweeper.restore_rows();
      continue;
    }

    Outcome outcome = linear_outcome(rows, problem, variables, {});
    outcome.method = "coordinate moves against an explicit w";
    const Assessment assessment = assess(problem, variables, outcome.projections);
    monitor.set_gap(std::min(1.0, assessment.relative_gap()));
    if (assessment.meets(effort.tolerance)) return outcome;
    outcome.stop = stalled ? StopReason::stalled : monitor.stop_reason();
    if (outcome.stop) return outcome;
    aim *= 0.7;
    sweeper.settle_debts(std::move(outcome.pair.z));
    sweeper.restore_rows();
  }
}

}  // namespace hullsvm
