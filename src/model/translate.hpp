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
template <class Scalar>
Scalar nu_of(const TrainingSet& set, const Scalar& mu) {
  const Scalar hulls = set.task() == Task::one_class ? 1 : 2;
  return hulls / (mu * (set.class_total<Scalar>(0) + set.class_total<Scalar>(1)));
}

/// `tube` is for regression, and must be completed.
template <class Scalar>
Problem<Scalar> translate(const TrainingSet& set, const Margin& margin, const Tube& tube = {});

}  // namespace hullsvm
