#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "geometry/extreme_weights.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// An inner-product space: given a combination of rows, its inner product with every row.
template <class Scalar>
using InnerProducts = std::function<std::vector<Scalar>(const Terms<Scalar>&)>;

/// A combination of rows, such as a point of the Minkowski difference of the hulls.
template <class Scalar>
struct HullPoint {
  std::vector<Scalar> weights;  ///< Signed.
  std::vector<Scalar> projections;
};

template <class Scalar>
Scalar inner(const HullPoint<Scalar>& a, const HullPoint<Scalar>& b) {
  Scalar sum = 0;
  for (std::size_t i = 0; i < a.weights.size(); ++i) {
    if (b.weights[i] != 0) sum += a.projections[i] * b.weights[i];
  }
  return sum;
}

template <class Scalar>
HullPoint<Scalar> combine(const std::vector<const HullPoint<Scalar>*>& points,
                          const std::vector<Scalar>& shares) {
  const std::size_t rows = points.front()->weights.size();
  HullPoint<Scalar> sum{std::vector<Scalar>(rows), std::vector<Scalar>(rows)};
  for (std::size_t k = 0; k < points.size(); ++k) {
    for (std::size_t i = 0; i < rows; ++i) {
      sum.weights[i] += shares[k] * points[k]->weights[i];
      sum.projections[i] += shares[k] * points[k]->projections[i];
    }
  }
  return sum;
}

template <class Scalar>
Terms<Scalar> terms_of(const HullPoint<Scalar>& point) {
  Terms<Scalar> terms;
  for (Index i = 0; i < point.weights.size(); ++i) {
    if (point.weights[i] != 0) terms.push_back({i, point.weights[i]});
  }
  return terms;
}

/// Two hulls, full or reduced, with a point in each: z = p - q.
template <class Scalar>
class HullPair {
 public:
  /// Starts with each class's weight on its first rows. The problem has a mass of 1.
  HullPair(const Problem<Scalar>& problem, InnerProducts<Scalar> space)
      : problem_(problem), space_(std::move(space)) {
    point_ = point_of(fill_in_order(std::less<Index>()));
  }

  const HullPoint<Scalar>& point() const { return point_; }
  void move_to(HullPoint<Scalar> point) { point_ = std::move(point); }

  Scalar sign(Index row) const { return Scalar(problem_.signs[row]); }
  Scalar weight(Index row) const { return sign(row) * point_.weights[row]; }
  std::optional<Scalar> room(Index row) const {
    if (!problem_.caps) return std::nullopt;
    return (*problem_.caps)[row] - weight(row);
  }

  HullPoint<Scalar> point_of(const Terms<Scalar>& terms) const {
    HullPoint<Scalar> point{std::vector<Scalar>(problem_.size()), space_(terms)};
    for (const auto& [row, value] : terms) {
      point.weights[row] = value;
      point.projections[row] += problem_.diagonal[row] * value;
    }
    return point;
  }

  /// The vertex of the Minkowski difference that is extreme along -z.
  Terms<Scalar> extreme_vertex() const {
    return fill_in_order([&](Index a, Index b) {
      const auto& along = point_.projections;
      if (along[a] == along[b]) return a < b;
      return (along[a] < along[b]) == (problem_.signs[a] > 0);
    });
  }

  Scalar upper_bound_squared() const { return inner(point_, point_); }
  /// |z| times the width of the slab between the hulls that is normal to z.
  Scalar separation() const {
    Scalar sum = 0;
    for (const auto& [row, value] : extreme_vertex()) sum += value * point_.projections[row];
    return sum;
  }

  struct Transfer {
    Index from = 0;
    Index to = 0;
    Scalar gain{};
  };
  /// The two rows of one class between which moving weight shortens z fastest.
  std::optional<Transfer> widest_transfer() const {
    std::array<std::optional<Index>, 2> from;
    std::array<std::optional<Index>, 2> to;
    const auto depth = [&](Index row) -> Scalar { return sign(row) * point_.projections[row]; };
    for (Index i = 0; i < problem_.size(); ++i) {
      auto& farthest = from[problem_.group(i)];
      auto& nearest = to[problem_.group(i)];
      if (weight(i) > 0 && (!farthest || depth(i) > depth(*farthest))) farthest = i;
      if (room(i).value_or(1) > 0 && (!nearest || depth(i) < depth(*nearest))) nearest = i;
    }
    std::optional<Transfer> best;
    for (const std::size_t side : {1U, 0U}) {
      if (!from[side] || !to[side]) continue;
      const Scalar gain = depth(*from[side]) - depth(*to[side]);
      if (gain > (best ? best->gain : Scalar(0))) best = Transfer{*from[side], *to[side], gain};
    }
    return best;
  }

 private:
  /// Gives each class's mass to its rows in this order, to each as much as its cap allows.
  template <class Before>
  Terms<Scalar> fill_in_order(const Before& before) const {
    Terms<Scalar> terms;
    const auto cap = [&](Index row) { return problem_.caps ? (*problem_.caps)[row] : Scalar(1); };
    for (const std::size_t side : {1U, 0U}) {
      std::vector<Index> rows = all_indices(problem_.size());
      std::erase_if(rows, [&](Index row) { return problem_.group(row) != side; });
      for (const auto& [row, weight] : extreme_weights<Scalar>(std::move(rows), before, cap)) {
        terms.push_back({row, sign(row) * weight});
      }
    }
    return terms;
  }

  const Problem<Scalar>& problem_;
  InnerProducts<Scalar> space_;
  HullPoint<Scalar> point_;
};

}  // namespace hullsvm
