#pragma once

#include <array>
#include <optional>
#include <vector>

#include "exact/exact_space.hpp"
#include "exact/fraction_free.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// The linear system whose solution is the minimum of a face, in whole numbers. As in FloatFace,
/// rows are lifted by a coordinate that marks their group.
class FaceSystem {
 public:
  FaceSystem(ExactSpace& space, const Problem<Rational>& problem, ExactBudget& budget) : space_(space), problem_(problem), factor_(budget) {}

  const std::vector<Index>& members() const { return members_; }

  /// Adds a member, or returns the combination of the members that equals the row. Throws Error
  /// if the kernel matrix proves not to be positive semidefinite.
  std::optional<std::vector<Rational>> add(Index row);
  void remove(std::size_t position);

  struct Minimum {
    std::vector<Rational> weights;
    std::array<Rational, 2> levels;
  };
  /// The members' weights with these sums by group, at which each member's gradient is at its
  /// group's level. `pulls` are the parts of their gradients that the weights do not change;
  /// it is empty if there are none.
  Minimum solve(const std::vector<Rational>& pulls, const std::array<Rational, 2>& sums);

 private:
  ExactSpace& space_;
  const Problem<Rational>& problem_;
  std::vector<Index> members_;
  std::vector<Integer> scales_;
  FractionFreeFactor factor_;
};

}  // namespace hullsvm
