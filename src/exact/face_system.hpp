#pragma once

#include <array>
#include <optional>
#include <vector>

#include "exact/exact_space.hpp"
#include "exact/fraction_free.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// The linear system whose solution is the minimum of a face. As in FloatFace, rows are lifted by a
/// coordinate that marks their group.
class FaceSystem {
 public:
  virtual ~FaceSystem() = default;

  const std::vector<Index>& members() const { return members_; }

  /// Adds a member, or returns the combination of the members that equals the row.
  virtual std::optional<std::vector<Rational>> add(Index row) = 0;
  virtual void remove(std::size_t position) = 0;

  struct Minimum {
    std::vector<Rational> weights;
    std::array<Rational, 2> levels;
  };
  /// The members' weights with these sums by group, at which each member's gradient is at its
  /// group's level. `pulls` are the parts of their gradients that the weights do not change; it is
  /// empty if there are none.
  virtual Minimum solve(const std::vector<Rational>& pulls,
                        const std::array<Rational, 2>& sums) = 0;

  /// A violation up to this size may be the system's own rounding.
  virtual Rational resolution() const { return {}; }

 protected:
  std::vector<Index> members_;
};

/// The system in whole numbers, with no rounding.
class FractionFreeSystem final : public FaceSystem {
 public:
  FractionFreeSystem(ExactSpace& space, const Problem<Rational>& problem, ExactBudget& budget)
      : space_(space), problem_(problem), factor_(budget) {}

  /// Throws Error if the kernel matrix proves not to be positive semidefinite.
  std::optional<std::vector<Rational>> add(Index row) override;
  void remove(std::size_t position) override;
  Minimum solve(const std::vector<Rational>& pulls, const std::array<Rational, 2>& sums) override;

 private:
  ExactSpace& space_;
  const Problem<Rational>& problem_;
  std::vector<Integer> scales_;
  FractionFreeFactor factor_;
};

/// Adds rows of one class to the space's anchor at their caps, and returns their signed sum.
Rational anchor_at_caps(ExactSpace& space, const Problem<Rational>& problem,
                        std::span<const Index> rows);

}  // namespace hullsvm
