#pragma once

#include <span>
#include <vector>

#include "hullsvm/matrix.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/scaling.hpp"

namespace hullsvm {

/// scaled = (value - shift) / spread
template <class Scalar>
struct ColumnScale {
  Scalar shift{};
  Scalar spread{};
};

template <class Scalar>
ColumnScale<Scalar> column_scale(const Scalar& low, const Scalar& high, bool centred) {
  const Scalar half = high / 2 - low / 2;
  return {centred ? low + half : Scalar(0), half > 0 ? half : Scalar(1)};
}

ColumnScale<double> column_scale(const Scaling& scaling, std::size_t column);

struct ColumnMoments {
  std::vector<double> mean;
  std::vector<double> variance;
};

/// `weights` is empty or has one value per row.
ColumnMoments column_moments(const Matrix& x, std::span<const double> weights);

/// The variance of all cells together, zeros included.
double cell_variance(const Matrix& x, std::span<const double> weights);

Scaling fit_scaling(const Matrix& x, std::span<const double> weights, Scale scale, bool centred);

/// The result is dense if the scaling is centred.
Matrix apply_scaling(const Scaling& scaling, const Matrix& x);

}  // namespace hullsvm
