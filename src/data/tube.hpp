#pragma once

#include "data/training_set.hpp"
#include "hullsvm/solution.hpp"

namespace hullsvm {

/// What either route finds for a regression, in the set's rows and units.
template <class Scalar>
struct TubeFunction {
  Terms<Scalar> weights;  ///< Signed, in row order.
  std::vector<Scalar> w;
  Scalar norm_squared{};
  Scalar b{};
  Scalar epsilon{};
};

/// Gives each row of the data one signed alpha for its two copies. The objective is left open.
template <class Scalar>
Solution<Scalar> tube_solution(const TrainingSet& set, const TrainOptions& options,
                               TubeFunction<Scalar> function);

}  // namespace hullsvm
