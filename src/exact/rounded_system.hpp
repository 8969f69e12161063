#pragma once

#include "exact/face_system.hpp"

namespace hullsvm {

/// The face's system in binary fixed point, for a kernel matrix that is itself rounded to that
/// many bits. Numbers keep one size, where exact elimination would lengthen them at each row.
class RoundedSystem final : public FaceSystem {
 public:
  /// The space's scaled products must be its entries times 2^bits.
  RoundedSystem(ExactSpace& space, const Problem<Rational>& problem, unsigned bits,
                ExactBudget& budget)
      : space_(space), problem_(problem), bits_(bits), budget_(budget) {}

  std::optional<std::vector<Rational>> add(Index row) override;
  void remove(std::size_t position) override;
  Minimum solve(const std::vector<Rational>& pulls, const std::array<Rational, 2>& sums) override;
  Rational resolution() const override;

 private:
  using Vector = std::vector<Integer>;

  Integer fixed(const Rational& value) const;
  Rational fraction(Integer value) const;
  void solve_lower(Vector& b) const;
  void solve_upper(Vector& b) const;
  /// False if the row, the next member, depends on those before. `column` is then L^-1 times its
  /// own.
  bool extend_factor(Vector& column);
  std::vector<Rational> with_sums(const Vector& values, std::array<Rational, 2> sums) const;

  ExactSpace& space_;
  const Problem<Rational>& problem_;
  unsigned bits_;
  ExactBudget& budget_;
  std::vector<Vector> factor_;  // The rows of the Cholesky factor.
};

}  // namespace hullsvm
