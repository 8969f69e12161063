#include "data/data_units.hpp"

namespace hullsvm {

template <class Scalar>
Solution<Scalar> to_data_units(const TrainingSet& set, Solution<Scalar> solution) {
  for (auto& support : solution.support) support.row = set.source_row(support.row);
  const std::size_t columns = std::max(solution.positive_point.size(), solution.w.size());
  for (std::size_t j = 0; set.scaling() && j < columns; ++j) {
    const auto [shift, spread] = set.scale_of<Scalar>(j);
    for (auto* point : {&solution.positive_point, &solution.negative_point}) {
      if (!point->empty()) (*point)[j] = (*point)[j] * spread + shift;
    }
    if (!solution.b) continue;
    solution.w[j] /= spread;
    *solution.b -= solution.w[j] * shift;
  }

  const std::size_t all_columns = set.data().features.columns();
  if (columns == 0 || columns == all_columns) return solution;
  const std::size_t most_columns_listed = set.whole().classes().size() > 2 ? 1000 : 1'000'000;
  if (all_columns > most_columns_listed) {
    for (std::size_t j = 0; j < columns; ++j) solution.columns.push_back(set.source_column(j));
    return solution;
  }
  for (auto* values : {&solution.w, &solution.positive_point, &solution.negative_point}) {
    *values = in_data_columns(set, std::move(*values));
  }
  return solution;
}

template Solution<double> to_data_units(const TrainingSet&, Solution<double>);
template Solution<Rational> to_data_units(const TrainingSet&, Solution<Rational>);

namespace {

Solution<double> rounded(const Solution<Rational>& exact) {
  const auto one = [](const std::optional<Rational>& value) {
    return value ? std::optional(to_double(*value)) : std::nullopt;
  };
  const auto each = [](const std::vector<Rational>& values) {
    std::vector<double> result;
    result.reserve(values.size());
    for (const Rational& value : values) result.push_back(to_double(value));
    return result;
  };
  Solution<double> solution;
  solution.support.reserve(exact.support.size());
  const SupportRow<Rational>* previous = nullptr;
  for (const auto& row : exact.support) {
    // Most rows of a soft margin share their cap.
    if (previous != nullptr && row.weight == previous->weight && row.alpha == previous->alpha) {
      solution.support.push_back(solution.support.back());
      solution.support.back().row = row.row;
    } else {
      solution.support.push_back({row.row, to_double(row.weight), to_double(row.alpha)});
    }
    previous = &row;
  }
  solution.distance_squared = to_double(exact.distance_squared);
  solution.b = one(exact.b);
  solution.w = each(exact.w);
  solution.positive_point = each(exact.positive_point);
  solution.negative_point = each(exact.negative_point);
  solution.columns = exact.columns;
  solution.objective = one(exact.objective);
  solution.dual_objective = one(exact.dual_objective);
  solution.mu = one(exact.mu);
  solution.nu = one(exact.nu);
  solution.c = one(exact.c);
  solution.epsilon = one(exact.epsilon);
  return solution;
}

}  // namespace

Answer exact_answer(Status status, Solution<Rational> exact) {
  Answer answer;
  answer.status = status;
  answer.solution = rounded(exact);
  answer.exact = std::move(exact);
  answer.bounds.lower = answer.bounds.upper = std::sqrt(answer.solution.distance_squared);
  if (status == Status::optimal) answer.gap = 0;
  return answer;
}

}  // namespace hullsvm
