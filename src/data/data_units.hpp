#pragma once

#include "data/training_set.hpp"
#include "hullsvm/answer.hpp"

namespace hullsvm {

/// Takes a solution from the set's rows, columns and scale to those of its Dataset.
template <class Scalar>
Solution<Scalar> to_data_units(const TrainingSet& set, Solution<Scalar> solution);

/// A vector over the set's columns, with zeros for the columns that the set left out.
template <class Scalar>
std::vector<Scalar> in_data_columns(const TrainingSet& set, std::vector<Scalar> values) {
  const std::size_t columns = set.data().features.columns();
  if (values.empty() || values.size() == columns) return values;
  std::vector<Scalar> all(columns);
  for (std::size_t j = 0; j < values.size(); ++j) all[set.source_column(j)] = std::move(values[j]);
  return all;
}

/// The solution must have both objectives.
inline double relative_gap(const Solution<double>& solution) {
  const double gap = std::abs(*solution.objective - *solution.dual_objective);
  return gap > 0 ? gap / std::max(*solution.objective, gap) : 0;
}

/// An answer in fractions, with the same in doubles beside it.
Answer exact_answer(Status status, Solution<Rational> exact);

}  // namespace hullsvm
