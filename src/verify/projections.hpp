#pragma once

#include <vector>

#include "data/training_set.hpp"

// The verifier's own kernel sums, in plain loops.
namespace hullsvm::verifier {

template <class Scalar>
struct Projection {
  Scalar value{};
  double size = 0;  ///< The sum of the absolute terms, which bounds the rounding; 0 if exact.
};

/// The cells of a row.
template <class Scalar>
Terms<Scalar> cells(const TrainingSet& set, Index row);

/// The sum of coefficient * K(row, .) at every row.
std::vector<Projection<double>> kernel_sums(const TrainingSet& set, const Kernel& kernel,
                                            const Terms<double>& coefficients);
std::vector<Projection<Rational>> kernel_sums(const TrainingSet& set, const Kernel& kernel,
                                              const Terms<Rational>& coefficients);

}  // namespace hullsvm::verifier
