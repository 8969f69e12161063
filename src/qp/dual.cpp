#include "qp/dual.hpp"

#include <algorithm>

#include "data/data_units.hpp"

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
      mass_ += point.alpha[i] / 2;
      if (!dual.diagonal.empty()) squared_ += dual.diagonal[i] * point.alpha[i] * point.alpha[i];
    }
  }

  Primal<Scalar> primal(Offset offset) && {
    Solution<Scalar>& s = result_.solution;
    s.distance_squared = squared_ / (mass_ * mass_);
    Scalar scale = 0;
    if (!dual_.normalised) {
      scale = 1;
      solve_c_margin();
    } else if (squared_ > 0) {
      scale = solve_pair(offset);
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
    if (dual_.normalised) s.mu = dual_.mu;
    if (s.mu) s.nu = 2 / (*s.mu * (set_.class_total<Scalar>(0) + set_.class_total<Scalar>(1)));
    s = to_data_units(set_, std::move(s));
    return std::move(result_);
  }

 private:
  Scalar cap(std::size_t i) const { return dual_.caps.empty() ? Scalar(2) : dual_.caps[i]; }

  void solve_c_margin() {
    Solution<Scalar>& s = result_.solution;
    const auto& h = point_.projections;
    const bool hinge = dual_.diagonal.empty();
    Kinks<Scalar> kinks;
    Scalar descent = 0;
    Scalar mean = 0;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      if (hinge) {
        kinks.emplace_back(y_[i] - h[i], cap(i));
        if (y_[i] > 0) descent += cap(i);
      } else {
        mean += point_.alpha[i] * (y_[i] * (1 - dual_.diagonal[i] * point_.alpha[i]) - h[i]);
      }
    }
    s.b = hinge ? minimiser(std::move(kinks), descent) : Scalar(mean / (2 * mass_));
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

  /// Each class's level maximises (level - the capped slacks), along y z.
  Scalar solve_pair(Offset offset) {
    Solution<Scalar>& s = result_.solution;
    std::array<Kinks<Scalar>, 2> kinks;
    Scalar middle = 0;
    for (std::size_t i = 0; i < set_.size(); ++i) {
      kinks[side_of(y_[i])].emplace_back(y_[i] * point_.projections[i], cap(i));
      middle += point_.alpha[i] * point_.projections[i] / 2;
    }
    std::array<Scalar, 2> level;
    for (std::size_t side = 0; side < 2; ++side) {
      level[side] = minimiser(kinks[side], Scalar(1));
      result_.separation += level[side];
      for (const auto& [depth, cap] : kinks[side]) {
        result_.separation -= cap * positive_part<Scalar>(level[side] - depth);
      }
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
  Scalar squared_;
  Scalar mass_ = 0;
  Primal<Scalar> result_;
};

}  // namespace

template <class Scalar>
Dual<Scalar>::Dual(const TrainingSet& set, const Margin& margin) {
  const auto* soft = std::get_if<SoftMargin>(&margin);
  if (soft != nullptr) {
    normalised = false;
    c = soft->c.as<Scalar>();
  } else if (const auto* given = std::get_if<MuMargin>(&margin)) {
    mu = given->mu.as<Scalar>();
  } else if (const auto* nu = std::get_if<NuMargin>(&margin)) {
    mu = 2 / (nu->nu.as<Scalar>() * (set.class_total<Scalar>(0) + set.class_total<Scalar>(1)));
  } else {
    return;
  }
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (soft != nullptr && soft->loss == Loss::squared) {
      diagonal.push_back(1 / (2 * *c * set.row_weight<Scalar>(i)));
    } else {
      caps.push_back((mu ? *mu : *c) * set.row_weight<Scalar>(i));
    }
  }
  if (mu && *std::min_element(caps.begin(), caps.end()) >= 1) caps.clear();
}

template <class Scalar>
Primal<Scalar> recover_primal(const TrainingSet& set, const Dual<Scalar>& dual, Offset offset,
                              const DualPoint<Scalar>& point) {
  return Recovery<Scalar>(set, dual, point).primal(offset);
}

template struct Dual<double>;
template struct Dual<Rational>;
template Primal<double> recover_primal(const TrainingSet&, const Dual<double>&, Offset,
                                       const DualPoint<double>&);
template Primal<Rational> recover_primal(const TrainingSet&, const Dual<Rational>&, Offset,
                                         const DualPoint<Rational>&);

}  // namespace hullsvm::qp
