#include "data/tube.hpp"

#include <cmath>

#include "data/data_units.hpp"

namespace hullsvm {

template <class Scalar>
Solution<Scalar> tube_solution(const TrainingSet& set, const TrainOptions& options,
                               TubeFunction<Scalar> function) {
  using std::abs;
  Solution<Scalar> s;
  for (const auto& [row, weight] : function.weights) {
    if (s.support.empty() || set.source_row(s.support.back().row) != set.source_row(row)) {
      s.support.push_back({row, Scalar(0), Scalar(0)});
    }
    s.support.back().alpha += weight;
  }
  std::erase_if(s.support, [](const auto& support) { return support.alpha == 0; });

  Scalar total = 0;
  Scalar gain = 0;
  for (const auto& support : s.support) {
    total += abs(support.alpha);
    gain += support.alpha * set.target<Scalar>(support.row);
  }
  for (auto& support : s.support) support.weight = 2 * abs(support.alpha) / total;
  if (total > 0) s.distance_squared = 4 * function.norm_squared / total / total;
  const auto& nu = options.tube.nu;
  s.c = std::get<SoftMargin>(options.margin).c.as<Scalar>();
  s.nu = nu ? nu->as<Scalar>() : Scalar(total / (*s.c * set.class_total<Scalar>(1)));
  s.epsilon = function.epsilon;
  s.dual_objective = gain - function.norm_squared / 2;
  if (!nu) *s.dual_objective -= function.epsilon * total;
  s.w = std::move(function.w);
  s.b = function.b + set.target_centre<Scalar>();
  return to_data_units(set, std::move(s));
}

template Solution<double> tube_solution(const TrainingSet&, const TrainOptions&,
                                        TubeFunction<double>);
template Solution<Rational> tube_solution(const TrainingSet&, const TrainOptions&,
                                          TubeFunction<Rational>);

}  // namespace hullsvm
