#pragma once

#include "exact/exact_space.hpp"
#include "exact/whole_rows.hpp"

namespace hullsvm {

/// Input space, where z is an explicit vector.
class LinearSpace final : public ExactSpace {
 public:
  explicit LinearSpace(const TrainingSet& set) : set_(set), rows_(set) {}

  Integer scale(Index row) override { return rows_[row].scale; }
  Integer scaled_product(Index a, Index b) override { return dot(rows_[a], rows_[b]); }
  void add_to_anchor(std::span<const Index> rows, const Rational& factor) override;
  Rational anchor_projection(Index row) override;
  void set_loose_part(const Weights& terms) override;
  Rational projection(Index row) override;
  double prepare_estimates() override;
  void estimate(std::size_t begin, std::size_t end, double* out) const override;
  std::array<Rational, 2> class_products() override;
  std::array<std::vector<Rational>, 2> class_sums() override;
  std::vector<Rational> z() override { return fractions_of(z_); }

 private:
  std::vector<Rational> fractions_of(const std::vector<Integer>& numerators) const;

  const TrainingSet& set_;
  WholeRows rows_;
  std::array<std::vector<Rational>, 2> anchor_;  // By class; empty while zero.

  // z and its part from each class, over one denominator.
  Integer denominator_ = 1;
  std::array<std::vector<Integer>, 2> sums_;
  std::vector<Integer> z_;
  std::vector<double> rounded_z_;
};

}  // namespace hullsvm
