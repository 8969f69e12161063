#include "qp/dual.hpp"

#include <algorithm>

#include "data/data_units.hpp"
#include "data/tube.hpp"

namespace hullsvm::qp {
namespace {

template <class Scalar>
using Kinks = std::vector<std::pair<Scalar, Scalar>>;

/// The minimum of a convex function whose slope starts at -descent and rises at each kink: the
/// middle of the interval of minima, or its finite end.
template <class Scalar>
Scalar minimiser(Kinks<Scalar> kinks, const Scalar& descent) {
  const Scalar rounding = std::is_floating_point_v<Scalar> ? Scalar(descent * 1e-11) : Scalar(0);
  std::sort(kinks.begin(), kinks.end());
  Scalar slope = -descent;
  for (std::size_t k = 0; k + 1 < kinks.size(); ++k) {
    slope += kinks[k].second;
    if (slope > rounding) return kinks[k].first;
    if (slope >= -rounding) return (kinks[k].first + kinks[k + 1].first) / 2;
  }
  return kinks.back().first;
}

template <class Scalar>
Scalar positive_part(const Scalar& value) {
  return value > 0 ? value : Scalar(0);
}

template <class Scalar>
class Recovery {
 public:
  Recovery(const TrainingSet& set, const Dual<Scalar>& dual, const DualPoint<Scalar>& point)
      : set_(set), y_(set.signs()), dual_(dual), point_(point), squared_(point.norm_squared) {
    for (std::size_t i = 0; i < set.size(); ++i) {
      mass_ += point.alpha[i] / hulls_;
      if (!dual.diagonal.empty()) squared_ += dual.diagonal[i] * point.alpha[i] * point.alpha[i];
    }
  }

  Primal<Scalar> primal(const TrainOptions& options) && {
    if (set_.task() == Task::regress) return {regression(options), {}};
    Solution<Scalar>& s = result_.solution;
    s.distance_squared = squared_ / (mass_ * mass_);
    Scalar scale = 0;
    if (!dual_.is_pair()) {
      scale = 1;
      solve_c_margin();
    } else if (squared_ > 0) {
      scale = hulls_ == 1 ? solve_one_class() : solve_pair(options.offset);
    }
    for (Index i = 0; i < set_.size(); ++i) {
      if (point_.alpha[i] > 0) {
        s.support.push_back({i, point_.alpha[i] / mass_, point_.alpha[i] * scale});
      }
    }
    for (std::size_t j = 0; j < point_.z.size(); ++j) {
      if (s.b) s.w.push_back(scale * point_.z[j]);
      s.negative_point.push_back(point_.class_sums[0][j] / mass_);
      s.positive_point.push_back(point_.class_sums[1][j] / mass_);
    }
    if (dual_.is_pair()) s.mu = dual_.mu;
    if (s.mu) s.nu = hulls_ / (*s.mu * (set_.class_total<Scalar>(0) + set_.class_total<Scalar>(1)));
    s = to_data_units(set_, std::move(s));
    return std::move(result_);
  }

 private:
  Scalar cap(std::size_t i) const { return dual_.caps.empty() ? Scalar(2) : dual_.caps[i]; }

  /// The b that minimises the capped slacks.
  Scalar hinge_offset() const {
    Kinks<Scalar> kinks;
    Scalar descent = 0;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      kinks.emplace_back(y_[i] * dual_.gains[i] - point_.projections[i], cap(i));
      if (y_[i] > 0) descent += cap(i);
    }
    return minimiser(std::move(kinks), descent);
  }

  /// The level of y z.x - gain that maximises (mass level - the class's capped slacks), and that
  /// maximum.
  std::pair<Scalar, Scalar> class_level(Sign sign) const {
    Kinks<Scalar> kinks;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      if (y_[i] != sign) continue;
      const Scalar gain = dual_.is_pair() ? Scalar(0) : dual_.gains[i];
      kinks.emplace_back(y_[i] * point_.projections[i] - gain, cap(i));
    }
    const Scalar level = minimiser(kinks, *dual_.mass);
    Scalar value = *dual_.mass * level;
    for (const auto& [depth, cap] : kinks) value -= cap * positive_part<Scalar>(level - depth);
    return {level, value};
  }

  Solution<Scalar> regression(const TrainOptions& options) const {
    TubeFunction<Scalar> f{{}, point_.z, point_.norm_squared, {}, {}};
    Scalar objective = point_.norm_squared / 2;
    if (dual_.mass) {
      const Scalar below = class_level(1).first;
      const Scalar above = class_level(-1).first;
      f.b = (above - below) / 2;
      f.epsilon = positive_part<Scalar>(-(above + below) / 2);
      objective += 2 * *dual_.mass * f.epsilon;
    } else {
      f.b = hinge_offset();
      f.epsilon = options.tube.epsilon->as<Scalar>();
    }
    for (Index i = 0; i < set_.size(); ++i) {
      const Scalar error = set_.target<Scalar>(i) - point_.projections[i] - f.b;
      objective += cap(i) * positive_part<Scalar>(y_[i] * error - f.epsilon);
      if (point_.alpha[i] > 0) f.weights.push_back({i, y_[i] * point_.alpha[i]});
    }
    Solution<Scalar> solution = tube_solution(set_, options, std::move(f));
    solution.objective = objective;
    return solution;
  }

  Scalar solve_one_class() {
    const auto [level, separation] = class_level(1);
    result_.separation = separation;
    result_.solution.b = -level / *dual_.mu;
    return 1 / *dual_.mu;
  }

  void solve_c_margin() {
    Solution<Scalar>& s = result_.solution;
    const auto& h = point_.projections;
    const bool hinge = dual_.diagonal.empty();
    Scalar mean = 0;
    for (std::size_t i = 0; !hinge && i < set_.size(); ++i) {
      mean += point_.alpha[i] * (y_[i] * (1 - dual_.diagonal[i] * point_.alpha[i]) - h[i]);
    }
    s.b = hinge ? hinge_offset() : Scalar(mean / (2 * mass_));
    s.objective = point_.norm_squared / 2;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      const auto slack = positive_part<Scalar>(1 - y_[i] * (h[i] + *s.b));
      *s.objective +=
          hinge ? Scalar(cap(i) * slack) : Scalar(slack * slack / (2 * dual_.diagonal[i]));
    }
    s.dual_objective = 2 * mass_ - squared_ / 2;
    s.c = dual_.c;
    if (hinge) s.mu = *dual_.c / mass_;
  }

  Scalar solve_pair(Offset offset) {
    Solution<Scalar>& s = result_.solution;
    Scalar middle = 0;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      middle += point_.alpha[i] * point_.projections[i] / 2;
    }
    std::array<Scalar, 2> level;
    for (const Sign sign : {Sign{-1}, Sign{1}}) {
      const auto [own, separation] = class_level(sign);
      level[side_of(sign)] = own;
      result_.separation += separation;
    }
    const Scalar between = level[0] + level[1];
    const Scalar svm_scale = 2 / (dual_.caps.empty() || between <= 0 ? squared_ : between);
    const bool bisects = dual_.caps.empty() || offset == Offset::bisector;
    Scalar scale = bisects ? Scalar(2 / squared_) : svm_scale;
    s.b = -scale * (bisects ? middle : Scalar((level[1] - level[0]) / 2));
    if (dual_.mu) {
      s.c = svm_scale * *dual_.mu;
    } else {
      s.dual_objective = scale;
      const Scalar& clear = result_.separation;
      if (clear > 0) s.objective = 2 * squared_ / (clear * clear);
    }
    return scale;
  }

  const TrainingSet& set_;
  const std::vector<Sign>& y_;
  const Dual<Scalar>& dual_;
  const DualPoint<Scalar>& point_;
  int hulls_ = set_.task() == Task::one_class ? 1 : 2;
  Scalar squared_;
  Scalar mass_ = 0;
  Primal<Scalar> result_;
};

}  // namespace

template <class Scalar>
Dual<Scalar>::Dual(const TrainingSet& set, const TrainOptions& options) : mass(1) {
  const auto* soft = std::get_if<SoftMargin>(&options.margin);
  const Scalar rows = set.class_total<Scalar>(0) + set.class_total<Scalar>(1);
  const bool one_class = set.task() == Task::one_class;
  if (soft != nullptr) {
    mass.reset();
    c = soft->c.as<Scalar>();
    gains.assign(set.size(), Scalar(1));
  } else if (const auto* given = std::get_if<MuMargin>(&options.margin)) {
    mu = given->mu.as<Scalar>();
  } else if (const auto* nu = std::get_if<NuMargin>(&options.margin)) {
    mu = (one_class ? 1 : 2) / (nu->nu.as<Scalar>() * rows);
  } else {
    return;
  }
  const Tube& tube = options.tube;
  if (tube.nu) mass = *c * tube.nu->as<Scalar>() * rows / 4;  // Each row is here twice.
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (set.task() == Task::regress) {
      gains[i] = set.signs()[i] * set.target<Scalar>(i) - tube.epsilon.value_or(0.0).as<Scalar>();
    }
    if (soft != nullptr && soft->loss == Loss::squared) {
      diagonal.push_back(1 / (2 * *c * set.row_weight<Scalar>(i)));
    } else {
      caps.push_back((mu ? *mu : *c) * set.row_weight<Scalar>(i));
    }
  }
  if (mu && !one_class && *std::min_element(caps.begin(), caps.end()) >= 1) caps.clear();
}

template <class Scalar>
Primal<Scalar> recover_primal(const TrainingSet& set, const Dual<Scalar>& dual,
                              const TrainOptions& options, const DualPoint<Scalar>& point) {
  return Recovery<Scalar>(set, dual, point).primal(options);
}

template struct Dual<double>;
template struct Dual<Rational>;
template Primal<double> recover_primal(const TrainingSet&, const Dual<double>&, const TrainOptions&,
                                       const DualPoint<double>&);
template Primal<Rational> recover_primal(const TrainingSet&, const Dual<Rational>&,
                                         const TrainOptions&, const DualPoint<Rational>&);

}  // namespace hullsvm::qp
