#include "model/classifier.hpp"

#include <cmath>

#include "data/data_units.hpp"
#include "data/row_algebra.hpp"
#include "data/tube.hpp"
#include "model/translate.hpp"

namespace hullsvm {
namespace {

void negate(double& value) { value = -value; }
void negate(Rational& value) { value.backend().negate(); }

template <class Scalar>
class Assembly {
 public:
  Assembly(const TrainingSet& set, const TrainOptions& options, const Problem<Scalar>& problem,
           NearestPair<Scalar> pair)
      : set_(set), options_(options), problem_(problem), pair_(std::move(pair)) {}

  Solution<Scalar> solution(bool overlap) && {
    find_mass();
    if (!overlap) result_.distance_squared = pair_.norm_squared;
    if (!problem_.mass) result_.distance_squared /= mass_ * mass_;
    if (!overlap && (!problem_.mass || pair_.norm_squared > 0)) place_plane();
    list_support();
    for (Scalar& value : pair_.class_sums[0]) negate(value);
    result_.negative_point = per_mass(std::move(pair_.class_sums[0]));
    result_.positive_point = per_mass(std::move(pair_.class_sums[1]));
    if (overlap && problem_.one_class) result_.positive_point = result_.negative_point;
    if (overlap) result_.negative_point = result_.positive_point;
    if (const auto* soft = std::get_if<SoftMargin>(&options_.margin)) {
      describe_c_margin(*soft);
    } else if (const auto mu = mu_of(set_, options_.margin)) {
      describe_mu(Number(*mu).as<Scalar>());
      if (result_.b && !problem_.one_class)
        result_.c = *result_.mu * (has_two_levels() ? svm_scale() : scale_);
    } else if (result_.b) {
      describe_hard_margin();
    }
    return to_data_units(set_, std::move(result_));
  }

 private:
  /// Calls visit(position, whether the weight's size is that of the one before). Rows at one cap
  /// then share their arithmetic.
  template <class Visit>
  void for_each_weight(const Visit& visit) {
    for (std::size_t k = 0; k < pair_.weights.size(); ++k) {
      visit(k, k > 0 && pair_.weights[k].value == pair_.weights[k - 1].value);
    }
  }

  void find_mass() {
    for (auto& term : pair_.weights) {
      if (problem_.signs[term.index] < 0) negate(term.value);
    }
    if (problem_.mass) return;
    Scalar total = 0;
    std::size_t run = 0;
    for_each_weight([&](std::size_t k, bool repeats) {
      if (k > 0 && !repeats) total += pair_.weights[k - 1].value * Scalar(std::exchange(run, 0));
      ++run;
    });
    if (run > 0) mass_ = (total + pair_.weights.back().value * Scalar(run)) / 2;
  }

  bool has_two_levels() const { return problem_.caps && pair_.levels[1] > pair_.levels[0]; }
  /// Puts the two levels at -1 and 1.
  Scalar svm_scale() const { return 2 / (pair_.levels[1] - pair_.levels[0]); }

  void place_plane() {
    const auto& [negative, positive] = pair_.levels;
    if (!problem_.mass) {
      scale_ = 1;
      result_.b = -negative;
    } else if (problem_.one_class) {
      scale_ = 1 / Number(*mu_of(set_, options_.margin)).as<Scalar>();
      result_.b = -scale_ * pair_.levels[0];
    } else if (options_.offset == Offset::svm && has_two_levels()) {
      scale_ = svm_scale();
      result_.b = -scale_ * (positive + negative) / 2;
    } else {
      scale_ = 2 / pair_.norm_squared;
      result_.b = -scale_ * pair_.middle;
    }

    result_.w = std::move(pair_.z);
    for (Scalar& value : result_.w) value *= scale_;
  }

  void list_support() {
    auto& support = result_.support;
    support.reserve(pair_.weights.size());
    for_each_weight([&](std::size_t k, bool repeats) {
      const auto& [row, weight] = pair_.weights[k];
      if (repeats) {
        support.push_back({row, support.back().weight, support.back().alpha});
      } else {
        support.push_back({row, problem_.mass ? weight : Scalar(weight / mass_), weight * scale_});
      }
    });
  }

  std::vector<Scalar> per_mass(std::vector<Scalar> values) const {
    for (std::size_t j = 0; !problem_.mass && j < values.size(); ++j) values[j] /= mass_;
    return values;
  }

  void describe_mu(const Scalar& mu) {
    result_.mu = mu;
    result_.nu = nu_of(set_, mu);
  }

  void describe_c_margin(const SoftMargin& margin) {
    result_.c = margin.c.as<Scalar>();
    if (pair_.weights.empty()) return;
    if (margin.loss == Loss::hinge) describe_mu(*result_.c / mass_);
    result_.dual_objective = 2 * mass_ - pair_.norm_squared / 2;
    if (pair_.gap) result_.objective = *result_.dual_objective + *pair_.gap;
  }

  void describe_hard_margin() {
    result_.dual_objective = scale_;
    if (pair_.gap == 0) {
      result_.objective = scale_;
    } else if (pair_.gap && *pair_.gap < pair_.norm_squared) {
      // The plane along z that clears every row is this much steeper.
      const Scalar steeper = pair_.norm_squared / (pair_.norm_squared - *pair_.gap);
      result_.objective = scale_ * steeper * steeper;
    }
  }

  const TrainingSet& set_;
  const TrainOptions& options_;
  const Problem<Scalar>& problem_;
  NearestPair<Scalar> pair_;
  Solution<Scalar> result_;
  Scalar mass_ = 1;
  Scalar scale_ = 0;  // alpha / weight
};

template <class Scalar>
Solution<Scalar> regression_from(const TrainingSet& set, const TrainOptions& options,
                                 const Problem<Scalar>& problem, NearestPair<Scalar> pair) {
  Scalar dual = -pair.norm_squared / 2;
  for (const auto& [row, weight] : pair.weights) dual -= problem.slope(row) * weight;
  const Scalar& upper = pair.levels[0];
  const Scalar& lower = pair.levels[problem.groups() - 1];
  const Scalar epsilon = problem.mass ? std::max<Scalar>(0, (upper - lower) / 2)
                                      : options.tube.epsilon.value_or(0.0).as<Scalar>();
  Solution<Scalar> solution =
      tube_solution<Scalar>(set, options,
                            {std::move(pair.weights), std::move(pair.z), pair.norm_squared,
                             -(upper + lower) / 2, epsilon});
  if (pair.gap) solution.objective = std::max<Scalar>(dual + *pair.gap, *solution.dual_objective);
  return solution;
}

void add_class_sums(const Matrix& x, NearestPair<double>& pair) {
  for (auto& sum : pair.class_sums) sum.assign(x.columns(), 0);
  for (const auto& [row, weight] : pair.weights) {
    add_scaled(pair.class_sums[weight > 0 ? 1 : 0].data(), weight, x.row(row));
  }
}

}  // namespace

Answer answer_from(const TrainingSet& set, const TrainOptions& options,
                   const Problem<double>& problem, NearestPair<double> pair, Status status) {
  const bool regresses = set.task() == Task::regress;
  if (is_linear(options.kernel) && !regresses) add_class_sums(set.rows(), pair);
  pair.norm_squared = std::max(0.0, pair.norm_squared);
  // The share of |z|^2 that the slab normal to z is proved to have.
  const double proved =
      pair.gap && *pair.gap < pair.norm_squared ? 1 - *pair.gap / pair.norm_squared : 0;
  const bool has_gap = pair.gap.has_value();

  Answer answer;
  answer.status = status;
  answer.solution =
      regresses
          ? regression_from(set, options, problem, std::move(pair))
          : Assembly(set, options, problem, std::move(pair)).solution(status == Status::overlap);
  const Solution<double>& solution = answer.solution;
  answer.bounds.upper = std::sqrt(solution.distance_squared);
  answer.bounds.lower = answer.bounds.upper * proved;
  if (status == Status::overlap || !has_gap) return answer;
  if (problem.is_plain_pair()) {
    answer.gap = 1 - proved * proved;
  } else if (solution.objective) {
    answer.gap = relative_gap(solution);
    if (!problem.caps) {
      answer.bounds.lower = std::min(answer.bounds.upper, std::sqrt(2 / *solution.objective));
    }
  }
  return answer;
}

Answer answer_from(const TrainingSet& set, const TrainOptions& options,
                   const Problem<Rational>& problem, NearestPair<Rational> pair) {
  if (set.task() == Task::regress) {
    return exact_answer(Status::optimal, regression_from(set, options, problem, std::move(pair)));
  }
  const bool overlap = problem.is_plain_pair() && pair.norm_squared == 0;
  return exact_answer(overlap ? Status::overlap : Status::optimal,
                      Assembly(set, options, problem, std::move(pair)).solution(overlap));
}

}  // namespace hullsvm
