#pragma once

#include "data/training_set.hpp"
#include "hullsvm/options.hpp"
#include "nearest/problem.hpp"

namespace hullsvm {

/// The cap on the weight of a row of row weight 1, for a mu or a nu margin.
std::optional<Rational> mu_of(const TrainingSet& set, const Margin& margin);

/// The smallest mu at which each class's reduced hull still has a point.
Rational least_mu(const TrainingSet& set);
/// mu and nu are each this function of the other.
Rational nu_of(const TrainingSet& set, const Rational& mu);

template <class Scalar>
Problem<Scalar> translate(const TrainingSet& set, const Margin& margin);

}  // namespace hullsvm
