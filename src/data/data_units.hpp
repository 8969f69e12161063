#pragma once

#include "data/training_set.hpp"
#include "hullsvm/answer.hpp"

namespace hullsvm {

/// Takes a solution from the set's rows, columns and scale to those of its Dataset.
template <class Scalar>
Solution<Scalar> to_data_units(const TrainingSet& set, Solution<Scalar> solution);

/// An answer in fractions, with the same in doubles beside it.
Answer exact_answer(Status status, Solution<Rational> exact);

}  // namespace hullsvm
