#pragma once

// Gilbert's algorithm, MDM and Wolfe's method as they are taught, for any scalar and any inner
// product. These are the reference that the tuned engines are tested against.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "nearest/hull_pair.hpp"

namespace hullsvm {

/// What one step did.
template <class Scalar>
struct Step {
  Terms<Scalar> toward;  ///< Signed weights of the vertex, or the row, that gained.
  Terms<Scalar> away;    ///< The row, or the vertices, that lost all or part of their weight.
  Scalar length{};       ///< The fraction of the way, or the weight moved.
};

/// Moves to the point nearest the origin on the segment from z to the extreme point of the
/// Minkowski difference along -z.
template <class Scalar>
class Gilbert {
 public:
  explicit Gilbert(HullPair<Scalar>& hulls) : hulls_(hulls) {}

  /// Empty if no step brings z nearer.
  std::optional<Step<Scalar>> step() {
    const HullPoint<Scalar>& z = hulls_.point();
    const HullPoint<Scalar> vertex = hulls_.point_of(hulls_.extreme_vertex());
    const Scalar gain = inner(z, z) - inner(z, vertex);
    const Scalar length_squared = gain - inner(z, vertex) + inner(vertex, vertex);
    if (gain <= 0 || length_squared <= 0) return std::nullopt;
    const Scalar fraction = gain < length_squared ? Scalar(gain / length_squared) : Scalar(1);
    hulls_.move_to(combine<Scalar>({&z, &vertex}, {1 - fraction, fraction}));
    return Step<Scalar>{terms_of(vertex), {}, fraction};
  }

 private:
  HullPair<Scalar>& hulls_;
};

/// Mitchell, Demyanov and Malozemov: within one hull, moves weight from the row farthest from the
/// other hull to the nearest row that has room.
template <class Scalar>
class Mdm {
 public:
  explicit Mdm(HullPair<Scalar>& hulls) : hulls_(hulls) {}

  std::optional<Step<Scalar>> step() {
    const auto move = hulls_.widest_transfer();
    if (!move) return std::nullopt;
    const auto& [from, to, gain] = *move;
    const Scalar sign = hulls_.sign(to);
    const HullPoint<Scalar> edge = hulls_.point_of({{to, sign}, {from, Scalar(-sign)}});
    const Scalar length_squared = inner(edge, edge);
    Scalar amount = hulls_.weight(from);
    if (const auto room = hulls_.room(to)) amount = std::min(amount, *room);
    if (gain < amount * length_squared) amount = gain / length_squared;
    hulls_.move_to(combine<Scalar>({&hulls_.point(), &edge}, {Scalar(1), amount}));
    return Step<Scalar>{{{to, sign}}, {{from, sign}}, amount};
  }

 private:
  HullPair<Scalar>& hulls_;
};

/// Keeps a corral of vertices of the Minkowski difference, and z nearest the origin in their hull.
template <class Scalar>
class Wolfe {
 public:
  explicit Wolfe(HullPair<Scalar>& hulls) : hulls_(hulls) { add(hulls.point(), Scalar(1)); }

  std::optional<Step<Scalar>> step() {
    const Scalar before = inner(hulls_.point(), hulls_.point());
    HullPoint<Scalar> vertex = hulls_.point_of(hulls_.extreme_vertex());
    if (inner(hulls_.point(), vertex) >= before) return std::nullopt;
    Step<Scalar> taken{terms_of(vertex), {}, Scalar(0)};
    add(std::move(vertex), Scalar(0));
    do {
      const auto target = affine_minimum(before + gram_.back().back());
      if (!target) return std::nullopt;
      move_toward(*target);
    } while (drop_empty_vertices(taken.away));

    std::vector<const HullPoint<Scalar>*> points;
    points.reserve(corral_.size());
    for (const auto& point : corral_) points.push_back(&point);
    HullPoint<Scalar> z = combine(points, shares_);
    if (inner(z, z) >= before) return std::nullopt;  // Only rounding can cause this.
    hulls_.move_to(std::move(z));
    taken.length = shares_.back();
    return taken;
  }

 private:
  void add(HullPoint<Scalar> vertex, Scalar share) {
    corral_.push_back(std::move(vertex));
    shares_.push_back(std::move(share));
    gram_.emplace_back();
    for (std::size_t i = 0; i < corral_.size(); ++i) {
      gram_.back().push_back(inner(corral_[i], corral_.back()));
      if (i + 1 < corral_.size()) gram_[i].push_back(gram_.back().back());
    }
  }

  /// The shares, summing to 1, of the point nearest the origin in the corral's affine hull. They
  /// are proportional to the solution of (Gram + lift) x = 1 for any positive lift.
  std::optional<std::vector<Scalar>> affine_minimum(const Scalar& lift) const {
    const std::size_t size = corral_.size();
    auto system = gram_;
    for (auto& row : system) {
      for (Scalar& entry : row) entry += lift;
    }
    std::vector<Scalar> x(size, Scalar(1));
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
      if (system[pivot][pivot] <= 0) return std::nullopt;
      for (std::size_t i = pivot + 1; i < size; ++i) {
        const Scalar factor = system[pivot][i] / system[pivot][pivot];
        for (std::size_t j = i; j < size; ++j) system[i][j] -= factor * system[pivot][j];
        x[i] -= factor * x[pivot];
      }
    }
    Scalar sum = 0;
    for (std::size_t i = size; i-- > 0;) {
      for (std::size_t j = i + 1; j < size; ++j) x[i] -= system[i][j] * x[j];
      x[i] /= system[i][i];
      sum += x[i];
    }
    for (Scalar& share : x) share /= sum;
    return x;
  }

  /// Goes as far toward the target as keeps every share at 0 or above.
  void move_toward(const std::vector<Scalar>& target) {
    Scalar fraction = 1;
    std::optional<std::size_t> emptied;
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      if (target[i] < 0 && shares_[i] <= fraction * (shares_[i] - target[i])) {
        fraction = shares_[i] / (shares_[i] - target[i]);
        emptied = i;
      }
    }
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      shares_[i] =
          i == emptied ? Scalar(0) : Scalar(shares_[i] + fraction * (target[i] - shares_[i]));
    }
  }

  bool drop_empty_vertices(Terms<Scalar>& dropped) {
    const std::size_t before = corral_.size();
    for (auto i = static_cast<std::ptrdiff_t>(before); i-- > 0;) {
      if (shares_.begin()[i] > 0) continue;
      for (auto& term : terms_of(corral_.begin()[i])) dropped.push_back(std::move(term));
      corral_.erase(corral_.begin() + i);
      shares_.erase(shares_.begin() + i);
      gram_.erase(gram_.begin() + i);
      for (auto& row : gram_) row.erase(row.begin() + i);
    }
    return corral_.size() < before;
  }

  HullPair<Scalar>& hulls_;
  std::vector<HullPoint<Scalar>> corral_;
  std::vector<Scalar> shares_;
  std::vector<std::vector<Scalar>> gram_;
};

/// Calls run(stepper) with the stepper of a named algorithm.
template <class Scalar, class Run>
void with_stepper(Algorithm algorithm, HullPair<Scalar>& hulls, const Run& run) {
  if (algorithm == Algorithm::gilbert) {
    run(Gilbert(hulls));
  } else if (algorithm == Algorithm::mdm) {
    run(Mdm(hulls));
  } else {
    run(Wolfe(hulls));
  }
}

}  // namespace hullsvm
