// Proximal steps on the weights, each solved in terms of z and the levels.
//
// Let a row's shortfall be its level minus its gradient. Keeping the weights near their last values
// makes each a ramp in its shortfall: clamp(last + steepness * shortfall). That is a smoothed hinge
// whose minimum Newton's method finds in a few steps, with only the rows on their ramps in the
// Hessian. The ramps then steepen, and rows far from the margin sit out.

#include "nearest/linear/newton.hpp"

#include <algorithm>
#include <cmath>

#include "data/row_algebra.hpp"
#include "nearest/linear/hessian.hpp"
#include "nearest/linear/linear_outcome.hpp"
#include "nearest/variables.hpp"
#include "support/parallel.hpp"

namespace hullsvm {
namespace {

/// The first ramps span the whole margin, and each step narrows them by a factor.
constexpr double first_width = 2;
constexpr double narrowing = 4;

/// The rows that take part in one proximal step.
struct Ramps {
  std::vector<Index> row;
  std::vector<double> lower, upper, steepness;
  std::vector<double> height;  ///< Before clamping.
  std::vector<double> change;  ///< Of the shortfall, along Newton's step.
  std::vector<char> on_ramp;

  double weight(std::size_t k) const { return std::min(std::max(height[k], lower[k]), upper[k]); }
};

class Newton {
 public:
  Newton(const Matrix& x, const Problem<double>& problem, Variables& variables, Monitor& monitor)
      : x_(x),
        problem_(problem),
        v_(variables),
        monitor_(monitor),
        columns_(x.columns()),
        point_(columns_ + problem.groups()),
        sum_(point_.size()),
        projections_(x.rows()),
        hessian_(x, variables.group, problem.groups()) {
    for (Index i = 0; i < v_.size(); ++i) add_to_sum(i, v_.weight[i]);
    std::copy_n(sum_.begin(), columns_, point_.begin());
    project(x_, z(), projections_);
    const Assessment first = assess(problem_, v_, projections_);
    std::copy_n(first.levels.begin(), problem.groups(), &point_[columns_]);
    width_ = problem.is_plain_pair() ? first.violation
                                     : std::min(first_width * first.unit, 4 * first.violation);
    first_norm_ = squared_norm(z());
  }

  std::span<const double> z() const { return std::span(point_).first(columns_); }

  std::optional<StopReason> run(double tolerance) {
    constexpr int most_steps = 60;
    double band = infinity;
    bool settled = true;
    for (int step = 0; step < most_steps; ++step) {
      const Assessment now = assess(problem_, v_, projections_);
      monitor_.set_gap(std::min(1.0, now.relative_gap()));
      if (settled && now.meets(tolerance)) return std::nullopt;
      if (problem_.is_plain_pair() && squared_norm(z()) <= 1e-20 * first_norm_) break;
      if (monitor_.should_stop()) return monitor_.stop_reason();
      if (!(width_ > 0)) break;

      const bool is_last = now.violation <= 8 * tolerance * now.unit || !problem_.caps;
      choose_ramps(band);
      settled = minimise(is_last ? 0 : 0.3 * std::min(width_, now.violation));
      const std::vector<double> before = projections_;
      project(x_, z(), projections_);
      band = problem_.caps ? 2 * typical_change(before) + width_ : infinity;
      constexpr double narrowest = 1e-5;
      const double unit = std::max(now.unit, 0.0);
      width_ = std::max(width_ / narrowing, std::min(width_, narrowest * unit));
    }
    return StopReason::stalled;
  }

 private:
  double level(std::size_t i) const { return point_[columns_ + v_.group[i]]; }

  /// sum_ holds the weighted sum of the rows, then minus each group's sum of weights.
  void add_to_sum(Index i, double weight) {
    if (weight == 0) return;
    add_scaled(sum_.data(), weight, x_.row(i));
    sum_[columns_ + v_.group[i]] -= weight;
  }

  double typical_change(const std::vector<double>& before) const {
    double sum = 0;
    double squares = 0;
    for (const Index i : ramps_.row) {
      sum += projections_[i] - before[i];
      squares += (projections_[i] - before[i]) * (projections_[i] - before[i]);
    }
    const double count = real(ramps_.row.size() + 1);
    return std::sqrt(std::max(0.0, squares / count - sum * sum / count / count));
  }

  void choose_ramps(double band) {
    Ramps& r = ramps_;
    r.row.clear();
    for (auto* array : {&r.lower, &r.upper, &r.steepness, &r.height}) array->clear();
    for (Index i = 0; i < v_.size(); ++i) {
      const double shortfall = level(i) - projections_[i] - v_.slope[i];
      if (!(v_.can_rise(i) && shortfall > -band) && !(v_.can_fall(i) && shortfall < band)) continue;
      const bool capped = v_.diagonal[i] == 0;
      const double steepness = capped ? (v_.upper[i] - v_.lower[i]) / width_ : 1 / v_.diagonal[i];
      r.row.push_back(i);
      r.lower.push_back(v_.lower[i]);
      r.upper.push_back(v_.upper[i]);
      r.steepness.push_back(steepness);
      r.height.push_back((capped ? v_.weight[i] : 0) + steepness * shortfall);
    }
    r.change.resize(r.row.size());
    r.on_ramp.assign(r.row.size(), 0);
    hessian_.clear();
  }

  /// Takes the weights from the ramps; false if no row came onto its ramp or left it.
  bool follow_ramps() {
    Ramps& r = ramps_;
    Terms<double> changed;
    for (std::size_t k = 0; k < r.row.size(); ++k) {
      const double weight = r.weight(k);
      if (weight == v_.weight[r.row[k]] && r.on_ramp[k] == 0 && weight != r.height[k]) continue;
      const double change = weight - std::exchange(v_.weight[r.row[k]], weight);
      add_to_sum(r.row[k], change);
      const bool on_ramp = weight == r.height[k];
      if (on_ramp == (r.on_ramp[k] != 0)) {
        jumped_ = jumped_ || !on_ramp;
        continue;
      }
      r.on_ramp[k] = static_cast<char>(on_ramp);
      changed.push_back({r.row[k], on_ramp ? r.steepness[k] : -r.steepness[k]});
    }
    hessian_.add(changed);
    return !changed.empty() || std::exchange(jumped_, false);
  }

  /// Newton's method, until shortfalls change by less than `enough`. True at the exact minimum.
  bool minimise(double enough) {
    constexpr int most_steps = 50;
    Ramps& r = ramps_;
    follow_ramps();
    bool is_exact = false;
    for (int step = 0; step < most_steps && !monitor_.should_stop(); ++step) {
      monitor_.count();
      std::vector<double> direction(point_.size());
      for (std::size_t j = 0; j < columns_; ++j) direction[j] = sum_[j] - point_[j];
      for (std::size_t g = 0; g < problem_.groups(); ++g) {
        direction[columns_ + g] = sum_[columns_ + g] + problem_.group_sum(g);
      }
      const std::vector<double> descent = direction;
      if (!hessian_.solve(direction, r.steepness.empty() ? 1 : r.steepness[0])) return false;

      parallel_chunks(r.row.size(), rows_per_task(x_) / 2, [&](std::size_t begin, std::size_t end) {
        for (std::size_t k = begin; k < end; ++k) {
          r.change[k] =
              direction[columns_ + v_.group[r.row[k]]] - dot(x_.row(r.row[k]), direction.data());
        }
      });
      const double length =
          search_line(-vectors::dot(descent.data(), direction.data(), descent.size()),
                      squared_norm(std::span(direction).first(columns_)));
      vectors::add_scaled(point_.data(), length, direction.data(), point_.size());
      for (std::size_t k = 0; k < r.row.size(); ++k) {
        r.height[k] += length * r.steepness[k] * r.change[k];
      }
      // A full step that changes no row's part ends at the minimum, and a second removes rounding.
      const bool was_exact = std::exchange(is_exact, !follow_ramps() && length == 1);
      if (is_exact && (was_exact || enough > 0)) return was_exact;
      if (squared_norm(r.change) <= enough * enough * real(r.row.size())) return false;
    }
    return false;
  }

  /// The root of the derivative along the step, which is piecewise linear and rises.
  double search_line(double first_slope, double curvature) const {
    const Ramps& r = ramps_;
    double short_of = 0;
    double beyond = infinity;
    double length = 1;
    // A step within rounding of the minimum has no slope to go by.
    const bool is_tiny = squared_norm(r.change) <= 1e-18 * width_ * width_ * real(r.row.size());
    for (int trial = 0; trial < 40; ++trial) {
      const auto [rise, bend] =
          vectors::ramp_response(r.height.data(), r.steepness.data(), r.change.data(),
                                 r.lower.data(), r.upper.data(), length, r.row.size());
      const double slope = first_slope + length * curvature + rise;
      if (std::abs(slope) <= 0.02 * std::abs(first_slope) || (trial == 0 && is_tiny)) break;
      (slope < 0 ? short_of : beyond) = length;
      const double guess = length - slope / (curvature + bend);
      const double middle = std::isinf(beyond) ? 2 * length
                            : short_of == 0    ? beyond / 4
                                               : (short_of + beyond) / 2;
      length = guess > short_of && guess < beyond ? guess : middle;
    }
    return length;
  }

  const Matrix& x_;
  const Problem<double>& problem_;
  Variables& v_;
  Monitor& monitor_;
  std::size_t columns_;
  std::vector<double> point_;  // z, then the levels.
  std::vector<double> sum_;
  std::vector<double> projections_;
  Ramps ramps_;
  Hessian hessian_;
  double width_ = 0;  // Of a ramp, in shortfall.
  double first_norm_ = 0;
  bool jumped_ = false;
};

}  // namespace

Outcome solve_by_newton(const Matrix& x, const Problem<double>& problem, const Terms<double>& start,
                        const Effort& effort, Monitor& monitor) {
  const CentredRows rows(x, problem);
  Variables variables = Variables::feasible_near(problem, start);
  Newton newton(rows.matrix(), problem, variables, monitor);
  const auto stop = newton.run(effort.tolerance);
  Outcome outcome =
      linear_outcome(rows, problem, variables, stop ? std::span<const double>() : newton.z());
  outcome.stop = stop;
  outcome.method = "Newton's method on a smoothed hinge";
  return outcome;
}

}  // namespace hullsvm
