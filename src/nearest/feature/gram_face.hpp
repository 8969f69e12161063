#pragma once

#include <vector>

#include "nearest/float_face.hpp"

namespace hullsvm {

/// The face in feature space, on a core set whose kernel matrix is stored. L is its Cholesky
/// factor.
class GramFace final : public FloatFace {
 public:
  /// `matrix` has a row for each of the core's rows, without the diagonal terms, and must outlive
  /// the face. Violations up to `tolerated` are left.
  GramFace(Variables core, std::size_t groups, const double* const* matrix,
           std::vector<double> projections, double tolerated);

 private:
  Column decompose(Index row) override;
  double projection(Index row) override;
  void on_advance(std::span<const double> coordinates, double step) override;
  void on_change(Index row, double change) override;
  double noise() override { return noise_; }
  std::optional<Index> find_violator(double threshold) override;

  void update_projections();

  const double* const* matrix_;
  std::vector<double> projections_;
  std::vector<double> projected_weights_;  // The weights that the projections are up to date with.
  bool up_to_date_ = true;
  double tolerated_;
  double lift_ = 0;
  double largest_slope_ = 0;
  double noise_ = 0;
};

}  // namespace hullsvm
