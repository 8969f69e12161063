// Checks a regression from its definition. With signed alphas that sum to 0, and each row's error
// e = target - f(x):
//
//   where alpha > 0, e >= epsilon; and where alpha is below its cap, e <= epsilon;
//   the same with both signs reversed;
//   with nu, the sizes of the alphas sum to at most C nu n, and to just that if epsilon > 0.

#include "verify/conditions.hpp"

namespace hullsvm::verifier {
namespace {

template <class Scalar>
class TubeChecker {
 public:
  TubeChecker(const Certificate& certificate, const TrainingSet& set)
      : definition_(certificate.definition),
        claim_(std::get<Solution<Scalar>>(certificate.claim)),
        set_(set),
        alphas_(set.size()) {}

  std::string check() {
    const auto* margin = std::get_if<SoftMargin>(&definition_.margin);
    require(claim_.b && claim_.epsilon && claim_.nu && claim_.objective && claim_.dual_objective,
            "a part of the solution is missing");
    require(margin != nullptr && claim_.c == margin->c.as<Scalar>(), "C is not the problem's");
    const Terms<Scalar> coefficients = check_alphas();
    const auto [values, norm_squared] =
        evaluate_claim(set_, definition_.kernel, claim_, coefficients);
    require(is_near<Scalar>(claim_.distance_squared * total_ * total_ / 4, norm_squared.value,
                            norm_squared.size),
            "the alphas do not give this squared distance");
    check_tube();

    // The primal and the dual objective, each from its definition.
    Projection<Scalar> primal{norm_squared.value / 2, norm_squared.size};
    Projection<Scalar> dual{-primal.value, primal.size};
    for (Index i = 0; i < set_.size(); ++i) {
      const Scalar error = set_.target<Scalar>(i) + set_.target_centre<Scalar>() - values[i].value;
      check_row(i, error, 2 * epsilon * values[i].size);
      primal.value += cap(i) * std::max<Scalar>(0, abs(error) - *claim_.epsilon);
      primal.size += size_of(cap(i)) * values[i].size;
      dual.value += alphas_[i] * set_.target<Scalar>(i);
      dual.size += size_of<Scalar>(alphas_[i] * set_.target<Scalar>(i));
    }
    if (definition_.tube.nu) {
      primal.value += budget() * *claim_.epsilon;
    } else {
      dual.value -= total_ * *claim_.epsilon;
    }
    require(is_near(*claim_.dual_objective, dual.value, dual.size), "the dual objective is wrong");
    require(is_near(*claim_.objective, primal.value, 1e3 * primal.size), "the objective is wrong");
    if constexpr (is_exact<Scalar>) return "the regression is optimal";
    return fmt::format("the regression is optimal: the tube's conditions hold to {:.1e}",
                       violation_);
  }

 private:
  Scalar cap(Index row) const { return *claim_.c * set_.row_weight<Scalar>(row); }
  Scalar budget() const { return *claim_.c * *claim_.nu * set_.class_total<Scalar>(1); }
  double allowed() const { return is_exact<Scalar> ? 0 : definition_.tolerance.value_or(1e-3); }

  Terms<Scalar> check_alphas() {
    Terms<Scalar> coefficients;
    Scalar sum = 0;
    for (const auto& [number, weight, alpha] : claim_.support) {
      const auto row = set_.find_row_number(number);
      require(row && alphas_[*row] == 0, "row {} takes no part, or is listed twice", number);
      require(abs(alpha) <= cap(*row) || is_near<Scalar>(abs(alpha), cap(*row)),
              "the alpha of row {} is above its cap", number);
      coefficients.push_back({*row, alphas_[*row] = alpha});
      sum += alpha;
      total_ += abs(alpha);
    }
    require(is_near(sum, 0, 1e4 * size_of(total_)), "the alphas do not sum to 0");
    for (const auto& [number, weight, alpha] : claim_.support) {
      require(is_near<Scalar>(weight * total_, 2 * abs(alpha)),
              "the weight of row {} is out of proportion to its alpha", number);
    }
    return coefficients;
  }

  void check_tube() const {
    const auto& [given_epsilon, nu] = definition_.tube;
    require(nu ? claim_.nu == nu->template as<Scalar>() && *claim_.epsilon >= 0
               : given_epsilon && claim_.epsilon == given_epsilon->template as<Scalar>(),
            "epsilon or nu is not the problem's");
    const bool is_closed = nu && *claim_.epsilon <= allowed() * set_.whole().target_spread();
    require(is_near(total_, budget()) || (is_closed && total_ < budget()),
            "the sizes of the alphas do not sum to C nu n");
  }

  void check_row(Index row, const Scalar& error, double noise) {
    const double unit = set_.whole().target_spread();
    require(noise <= allowed() * unit, "rounding is too large to check this in doubles");
    for (const int sign : {-1, 1}) {
      const Scalar alpha = sign * alphas_[row];
      const Scalar beyond = sign * error - *claim_.epsilon;
      const bool is_wrong = beyond > 0 ? alpha < cap(row) && !is_near(alpha, cap(row)) : alpha > 0;
      if (!is_wrong) continue;
      require(abs(beyond) <= allowed() * unit + noise, "row {} {}",
              set_.data().row_number(set_.source_row(row)),
              beyond > 0 ? "is outside the tube but not at its cap"
                         : "has weight but lies inside the tube");
      violation_ = std::max(violation_, size_of(beyond) / unit);
    }
  }

  const TrainOptions& definition_;
  const Solution<Scalar>& claim_;
  const TrainingSet& set_;
  std::vector<Scalar> alphas_;
  Scalar total_ = 0;
  double violation_ = 0;
};

}  // namespace

template <class Scalar>
std::string check_regression(const Certificate& certificate, const TrainingSet& set) {
  require(certificate.status == Status::optimal, "a regression always has an optimum");
  return TubeChecker<Scalar>(certificate, set).check();
}

template std::string check_regression<double>(const Certificate&, const TrainingSet&);
template std::string check_regression<Rational>(const Certificate&, const TrainingSet&);

}  // namespace hullsvm::verifier
