// While the members stay the same, each weight, level and gradient is a + mu b. The parts a solve
// the face with no capped rows; the parts b solve it with the capped rows at mu = 1 and no mass.

#include "exact/parametric.hpp"

#include <algorithm>
#include <cmath>

#include "exact/face_system.hpp"
#include "support/fail.hpp"
#include "support/vectors.hpp"

namespace hullsvm {
namespace {

/// A face whose rows are members, at their caps, or at 0, and the solution of its parts b.
class Basis {
 public:
  Basis(const TrainingSet& set, const Kernel& kernel, const Problem<Rational>& problem,
        const ExactOptimum& start, ExactBudget& budget)
      : space(make_exact_space(set, kernel, budget)),
        system(*space, problem, budget),
        freedom(start.freedom),
        problem_(problem) {
    std::array<std::vector<Index>, 2> capped;
    for (Index row = 0; row < problem.size(); ++row) {
      if (is_capped(row)) capped[side_of(problem.signs[row])].push_back(row);
    }
    for (const auto& rows : capped) {
      if (!rows.empty()) sums_[problem.group(rows[0])] -= anchor_at_caps(*space, problem, rows);
    }
    for (const Index row : start.members) system.add(row);
  }

  bool is_capped(Index row) const { return freedom[row] == -problem_.signs[row]; }
  Rational signed_cap(Index row) const { return *problem_.bound(row, problem_.signs[row] > 0); }

  void admit(Index row) {
    if (is_capped(row)) shift_anchor(row, -signed_cap(row));
    freedom[row] = 0;
    system.add(row);
  }

  void release(std::size_t position, bool to_cap) {
    const Index row = system.members()[position];
    system.remove(position);
    freedom[row] = static_cast<Sign>(to_cap ? -problem_.signs[row] : problem_.signs[row]);
    if (to_cap) shift_anchor(row, signed_cap(row));
  }

  /// Also makes the space's z the part b of z.
  FaceSystem::Minimum solve() {
    std::vector<Rational> pulls;
    pulls.reserve(system.members().size());
    for (const Index row : system.members()) pulls.push_back(space->anchor_projection(row));
    FaceSystem::Minimum slopes = system.solve(pulls, sums_);
    set_weights(*space, slopes.weights);
    return slopes;
  }

  void set_weights(ExactSpace& target, const std::vector<Rational>& weights) const {
    ExactSpace::Weights loose;
    for (std::size_t k = 0; k < weights.size(); ++k) loose.emplace(system.members()[k], weights[k]);
    target.set_loose_part(loose);
  }

  std::unique_ptr<ExactSpace> space;
  FractionFreeSystem system;
  std::vector<Sign> freedom;

 private:
  void shift_anchor(Index row, const Rational& weight) {
    space->add_to_anchor({&row, 1}, weight);
    sums_[problem_.group(row)] -= weight;
  }

  const Problem<Rational>& problem_;
  std::array<Rational, 2> sums_;
};

class PathFollower {
 public:
  PathFollower(const TrainingSet& set, const Kernel& kernel, const Problem<Rational>& problem,
               const ExactOptimum& start, ExactBudget& budget)
      : problem_(problem),
        budget_(budget),
        basis_(set, kernel, problem, start, budget),
        fixed_space_(make_exact_space(set, kernel, budget)),
        parts_(problem.size(), Part::none),
        estimates_{std::vector<double>(problem.size()), std::vector<double>(problem.size())} {}

  void follow(const ExactOptimum& start, const Rational& first, const Rational& last,
              const std::function<void(Breakpoint)>& report) {
    mu_ = first;
    touched_ = all_indices(problem_.size());
    solve();
    Rational arriving_unit = start.pair.levels[1] - start.pair.levels[0];
    for (bool is_first = true;; is_first = false) {
      Breakpoint point = describe();
      if (point.distance_squared.is_zero() || mu_ == last) {
        if (mu_ == last && point.distance_squared != 0) point.c = 2 * mu_ / point.distance_squared;
        return report(std::move(point));
      }
      Event event = next_event(last);
      for (std::size_t pivots = 0; event.mu == mu_; event = next_event(last)) {
        if (++pivots > 100 * problem_.size()) fail("the path cannot get past mu = {}.", mu_.str());
        apply(event);
      }
      // Where a level jumps, the classifier takes the middle of its range.
      point.c = is_first ? 2 * mu_ / arriving_unit : 4 * mu_ / (arriving_unit + level_gap());
      note_changes(point);
      report(std::move(point));
      mu_ = event.mu;
      arriving_unit = level_gap();
      pending_ = std::move(event);
    }
  }

 private:
  enum class Part : char { none, free, capped };

  /// At `mu`, a member reaches 0 or its cap, another row reaches its level, or the path ends.
  struct Event {
    Rational mu;
    std::optional<Index> row;
    bool to_cap = false;
  };

  const std::vector<Index>& members() const { return basis_.system.members(); }
  Rational level_gap() const { return gap_[0] + mu_ * gap_[1]; }

  void solve() {
    budget_.spend(20 * real(problem_.size()) + 1e5);
    fixed_ = basis_.system.solve({}, {Rational(-1), Rational(1)});
    basis_.set_weights(*fixed_space_, fixed_.weights);
    slopes_ = basis_.solve();
    gap_ = {fixed_.levels[1] - fixed_.levels[0], slopes_.levels[1] - slopes_.levels[0]};
    has_estimates_ = false;
  }

  Breakpoint describe() {
    Breakpoint point;
    point.mu = mu_;
    point.z = fixed_space_->z();
    const std::vector<Rational> turn = basis_.space->z();
    for (std::size_t j = 0; j < turn.size(); ++j) {
      point.z[j] += mu_ * turn[j];
      point.distance_squared += point.z[j] * point.z[j];
    }
    if (!turn.empty()) return point;
    const auto products = basis_.space->class_products();
    point.distance_squared = gap_[0] + mu_ * (2 * gap_[1] + mu_ * (products[0] + products[1]));
    return point;
  }

  /// The earliest event from mu_ on; of simultaneous ones, that of the lowest row, which ends.
  Event next_event(const Rational& last) {
    if (pending_) return *std::exchange(pending_, std::nullopt);
    Event next{last, std::nullopt};
    if (gap_[1] < 0)
      next.mu = std::min(next.mu, -gap_[0] / gap_[1]);  // The levels meet only at z = 0.
    // Each condition is value + mu * rate >= 0.
    const auto consider = [&](const Rational& value, const Rational& rate, Index row, bool to_cap) {
      if (rate.sign() >= 0) return;
      Rational mu = -value / rate;
      const int order = mu.compare(next.mu);
      if (order < 0 || (order == 0 && next.row && row < *next.row)) {
        next = {std::move(mu), row, to_cap};
      }
    };
    for (std::size_t k = 0; k < members().size(); ++k) {
      const Index row = members()[k];
      const bool positive = problem_.signs[row] > 0;
      const Rational value = positive ? fixed_.weights[k] : -fixed_.weights[k];
      const Rational rate = positive ? slopes_.weights[k] : -slopes_.weights[k];
      consider(value, rate, row, false);
      if (rate > (*problem_.caps)[row]) consider(-value, (*problem_.caps)[row] - rate, row, true);
    }
    for (const Index row : rows_near_their_level(to_double(next.mu))) {
      const auto [value, rate] = clearance(row);
      consider(value, rate, row, false);
    }
    return next;
  }

  /// How far a row that is no member is on the right side of its level: value + mu * rate.
  std::array<Rational, 2> clearance(Index row) {
    const std::size_t group = problem_.group(row);
    std::array<Rational, 2> parts{fixed_space_->projection(row) - fixed_.levels[group],
                                  basis_.space->projection(row) - slopes_.levels[group]};
    for (Rational& part : parts) {
      if (basis_.freedom[row] < 0) part.backend().negate();
    }
    return parts;
  }

  /// Sets estimates_ to clearance() in doubles, within errors_.
  void estimate() {
    if (std::exchange(has_estimates_, true)) return;
    for (std::size_t part = 0; part < 2; ++part) {
      ExactSpace& space = part == 0 ? *fixed_space_ : *basis_.space;
      const auto& exact = part == 0 ? fixed_.levels : slopes_.levels;
      const std::array levels{to_double(exact[0]), to_double(exact[1])};
      errors_[part] = 4 * space.prepare_estimates() +
                      16 * epsilon * (std::abs(levels[0]) + std::abs(levels[1]));
      double* values = estimates_[part].data();
      space.estimate(0, problem_.size(), values);
      vectors::violations(values, problem_.signs.data(), basis_.freedom.data(), levels, 0,
                          problem_.size());
    }
  }

  /// The rows that doubles cannot show to stay clear until some other event has come.
  std::vector<Index> rows_near_their_level(double horizon) {
    estimate();
    // The estimates are of minus the clearance.
    const std::vector<double>& values = estimates_[0];
    const std::vector<double>& rates = estimates_[1];
    horizon *= 1 + 8 * epsilon;
    const auto may_cross = [&](Index row) {
      return !(values[row] + horizon * rates[row] < -errors_[0] - horizon * errors_[1]) &&
             basis_.freedom[row] != 0;
    };
    std::vector<Index> rows;
    for (Index row = 0; row < problem_.size(); ++row) {
      if (!may_cross(row)) continue;
      rows.push_back(row);
      if (rates[row] > 2 * errors_[1] && std::isfinite(values[row] + rates[row])) {
        horizon = std::min(
            horizon, (errors_[0] - values[row]) / (rates[row] - errors_[1]) * (1 + 8 * epsilon));
      }
    }
    std::erase_if(rows, [&](Index row) { return !may_cross(row); });
    return rows;
  }

  void apply(const Event& event) {
    const Index row = *event.row;
    touched_.insert(touched_.end(), members().begin(), members().end());
    const auto position = static_cast<std::size_t>(
        std::find(members().begin(), members().end(), row) - members().begin());
    if (position == members().size()) {
      basis_.admit(row);
    } else {
      const auto in_group = [&](Index other) {
        return problem_.group(other) == problem_.group(row);
      };
      const bool is_alone = std::count_if(members().begin(), members().end(), in_group) == 1;
      const auto heir = is_alone ? std::optional(successor(row)) : std::nullopt;
      basis_.release(position, event.to_cap);
      if (heir) basis_.admit(*heir);
    }
    solve();
  }

  /// A class's last member has given up its weight to the capped rows. The level jumps to the
  /// nearest of those, which gives way next.
  Index successor(Index last_member) {
    estimate();
    const double mu = to_double(mu_);
    const auto counts = [&](Index row) {
      return basis_.freedom[row] == -problem_.signs[last_member] &&
             problem_.signs[row] == problem_.signs[last_member];
    };
    const auto depth = [&](Index row) { return -estimates_[0][row] - mu * estimates_[1][row]; };
    double least = infinity;
    for (Index row = 0; row < problem_.size(); ++row) {
      if (counts(row)) least = std::min(least, depth(row));
    }
    std::optional<std::pair<Rational, Index>> nearest;
    for (Index row = 0; row < problem_.size(); ++row) {
      if (!counts(row) || depth(row) > least + 2 * (errors_[0] + mu * errors_[1])) continue;
      const auto [value, rate] = clearance(row);
      std::pair<Rational, Index> candidate{value + mu_ * rate, row};
      if (!nearest || candidate < *nearest) nearest = std::move(candidate);
    }
    return nearest.value().second;
  }

  Part part_from_here(Index row) const {
    const auto found = std::find(members().begin(), members().end(), row);
    if (found == members().end()) return basis_.is_capped(row) ? Part::capped : Part::none;
    const auto k = static_cast<std::size_t>(found - members().begin());
    if (!fixed_.weights[k].is_zero()) return Part::free;
    if (slopes_.weights[k].is_zero()) return Part::none;
    return slopes_.weights[k] == basis_.signed_cap(row) ? Part::capped : Part::free;
  }

  void note_changes(Breakpoint& point) {
    touched_.insert(touched_.end(), members().begin(), members().end());
    std::sort(touched_.begin(), touched_.end());
    for (const Index row : touched_) {
      const Part now = part_from_here(row);
      const Part before = std::exchange(parts_[row], now);
      if (before == now) continue;
      if (before == Part::none) point.enter.push_back(row);
      if (now == Part::none) point.leave.push_back(row);
      if (now == Part::capped) point.capped.push_back(row);
      if (before == Part::capped) point.uncapped.push_back(row);
    }
    touched_.clear();
  }

  const Problem<Rational>& problem_;
  ExactBudget& budget_;
  Basis basis_;
  std::unique_ptr<ExactSpace> fixed_space_;
  FaceSystem::Minimum fixed_, slopes_;
  std::array<Rational, 2> gap_;  // The parts of the positive level minus the negative one.
  Rational mu_;
  std::optional<Event> pending_;

  std::vector<Part> parts_;  // As of the last breakpoint.
  std::vector<Index> touched_;
  std::array<std::vector<double>, 2> estimates_;
  std::array<double, 2> errors_{};
  bool has_estimates_ = false;
};

}  // namespace

void follow_path(const TrainingSet& set, const Kernel& kernel, const Problem<Rational>& problem,
                 const ExactOptimum& start, const Rational& first, const Rational& last,
                 ExactBudget& budget, const std::function<void(Breakpoint)>& report) {
  PathFollower(set, kernel, problem, start, budget).follow(start, first, last, report);
}

std::optional<Rational> limiting_mass(const TrainingSet& set, const Kernel& kernel,
                                      const Problem<Rational>& problem, const ExactOptimum& optimum,
                                      ExactBudget& budget) {
  Basis basis(set, kernel, problem, optimum, budget);
  const std::vector<Rational> weights = basis.solve().weights;
  const auto products = basis.space->class_products();
  if (products[0] + products[1] != 0) return std::nullopt;
  Rational mass;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    const Index row = optimum.members[k];
    if (weights[k] < problem.bound(row, false) || weights[k] > problem.bound(row, true)) {
      return std::nullopt;
    }
    if (problem.signs[row] > 0) mass += weights[k];
  }
  for (Index row = 0; row < problem.size(); ++row) {
    if (problem.signs[row] > 0 && basis.is_capped(row)) mass += (*problem.caps)[row];
  }
  return mass;
}

}  // namespace hullsvm
