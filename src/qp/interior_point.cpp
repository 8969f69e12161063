#include "qp/interior_point.hpp"

#include <memory>

#include "data/row_algebra.hpp"
#include "kernel/feature_space.hpp"
#include "qp/newton_system.hpp"

namespace hullsvm::qp {
namespace {

using Eigen::ArrayXd;

VectorXd vector_of(const std::vector<double>& values) {
  return Eigen::Map<const VectorXd>(values.data(), static_cast<Eigen::Index>(values.size()));
}
std::vector<double> list_of(const VectorXd& values) { return {values.begin(), values.end()}; }

/// The longest step, up to 1, that keeps the values positive.
double longest_step(const ArrayXd& values, const ArrayXd& change) {
  return values.size() == 0 ? 1 : 1 / std::max(1.0, (-change / values).maxCoeff());
}

/// alpha and its room below the cap, each with its multiplier. Without caps there is no room.
struct Iterate {
  ArrayXd alpha, below, room, above;
  VectorXd multipliers, z;

  double complementarity() const { return (alpha * below).sum() + (room * above).sum(); }
  double longest_step_along(const Iterate& d) const {
    return std::min({longest_step(alpha, d.alpha), longest_step(below, d.below),
                     longest_step(room, d.room), longest_step(above, d.above)});
  }
  Iterate moved(const Iterate& d, double step) const {
    return {alpha + step * d.alpha,
            below + step * d.below,
            room + step * d.room,
            above + step * d.above,
            multipliers + step * d.multipliers,
            z + step * d.z};
  }
};

class InteriorPoint {
 public:
  InteriorPoint(const TrainingSet& set, const Kernel& kernel, const Dual<double>& dual)
      : set_(set), kernel_(kernel), dual_(dual), size_(static_cast<Eigen::Index>(set.size())) {
    y_ = vector_of({set.signs().begin(), set.signs().end()});
    caps_ = vector_of(dual.caps);
    diagonal_ = dual.diagonal.empty() ? VectorXd::Zero(size_) : vector_of(dual.diagonal);
    a_ = y_;
    gains_ = dual.is_pair() ? VectorXd::Zero(size_) : vector_of(dual.gains);
    if (dual.mass && set.task() != Task::one_class) {
      a_.resize(size_, 2);
      a_ << (1 - y_.array()) / 2, (1 + y_.array()) / 2;
    }
    sums_ = VectorXd::Constant(a_.cols(), dual.mass.value_or(0));
    if (is_linear(kernel)) centre_rows();
    if (uses_low_rank(set, kernel)) {
      system_ = std::make_unique<LowRankSystem>(signed_rows_, a_);
    } else {
      system_ = std::make_unique<FullSystem>(signed_kernel_matrix(), a_);
    }
  }

  DualPoint<double> solve(Monitor& monitor) {
    constexpr int most_steps = 150;
    constexpr int patience = 8;
    Iterate now = first_iterate();
    Iterate best = now;
    double least_error = infinity;
    for (int step = 0, since_best = 0; step < most_steps && since_best < patience; ++step) {
      const double error = measure(now);
      if (!std::isfinite(error)) break;
      const bool is_best = error < least_error;
      since_best = is_best || least_error > 1e-4 * std::abs(objective_) ? 0 : since_best + 1;
      if (is_best) std::tie(best, least_error) = std::pair(now, error);
      monitor.set_gap(std::min(1.0, error / std::abs(objective_)));
      if (error <= 1e-13 * std::abs(objective_) || error < 1e-30 * first_error_) break;
      if (monitor.should_stop()) break;
      monitor.count();
      now = advance(now);
    }
    return point_of(best);
  }

 private:
  bool has_caps() const { return caps_.size() > 0; }

  void centre_rows() {
    const Matrix& x = set_.rows();
    require_dense_fits(x.rows(), x.columns());
    const std::vector<double> centre =
        set_.task() == Task::one_class ? std::vector<double>(x.columns()) : sample_centre(x);
    centre_ = vector_of(centre);
    signed_rows_.resize(size_, centre_.size());
    VectorXd row(centre_.size());
    for (Eigen::Index i = 0; i < size_; ++i) {
      subtract(x.row(static_cast<std::size_t>(i)), centre, row.data());
      signed_rows_.row(i) = y_[i] * row;
    }
  }

  MatrixXd signed_kernel_matrix() const {
    if (is_linear(kernel_)) return signed_rows_ * signed_rows_.transpose();
    const std::vector<double> gram = FeatureSpace(set_, kernel_).gram(all_indices(set_.size()));
    return y_.asDiagonal() * Eigen::Map<const MatrixXd>(gram.data(), size_, size_) *
           y_.asDiagonal();
  }

  Iterate first_iterate() const {
    Iterate first;
    const double even =
        dual_.mass ? sums_.sum() / static_cast<double>(size_) : set_.whole().target_spread();
    first.alpha =
        has_caps() ? ArrayXd((caps_.array() / 2).min(even)) : ArrayXd::Constant(size_, even);
    if (has_caps()) first.room = caps_.array() - first.alpha;
    first.multipliers = VectorXd::Zero(a_.cols());
    first.z = system_->weighted_sum(first.alpha.matrix());
    const double pull = system_->product(first.alpha.matrix(), first.z).cwiseAbs().maxCoeff();
    first.below = ArrayXd::Constant(
        size_, dual_.is_pair() && pull > 1e-12 ? pull : set_.whole().target_spread() + pull);
    if (has_caps()) first.above = first.below * first.alpha / first.room;
    return first;
  }

  /// Sets the residuals, and returns how far the objective may be from its minimum.
  double measure(const Iterate& at) {
    const VectorXd alpha = at.alpha.matrix();

    const VectorXd pull = system_->product(alpha, at.z) + diagonal_.cwiseProduct(alpha);
    objective_ = alpha.dot(pull) / 2 - gains_.dot(alpha);
    gradient_ = pull - a_ * at.multipliers - gains_;
    missing_ = sums_ - a_.transpose() * alpha;
    drift_ = at.z - system_->weighted_sum(alpha);
    ArrayXd residual = gradient_ - at.below;
    if (has_caps()) residual += at.above;
    const double error = at.complementarity() + (residual.abs() * at.alpha).sum() +
                         missing_.cwiseAbs().dot(at.multipliers.cwiseAbs()) + drift_.squaredNorm();
    first_error_ = std::max(first_error_, error);
    return error;
  }

  /// Newton's step toward these products of alpha and of its room with their multipliers.
  Iterate direction(const Iterate& at, const ArrayXd& lower, const ArrayXd& upper) const {
    ArrayXd right = lower / at.alpha - gradient_;
    if (has_caps()) right -= upper / at.room;
    const auto step = system_->solve(right.matrix(), missing_, drift_);
    Iterate d{step.alpha.array(), {}, {}, {}, step.multipliers, step.z};
    d.below = (lower - at.below * d.alpha) / at.alpha - at.below;
    if (has_caps()) {
      d.room = -d.alpha;
      d.above = (upper - at.above * d.room) / at.room - at.above;
    }
    return d;
  }

  Iterate advance(const Iterate& at) {
    ArrayXd h = diagonal_.array() + at.below / at.alpha;
    if (has_caps()) h += at.above / at.room;
    system_->factor(h.matrix());
    const Iterate bold = direction(at, ArrayXd::Zero(size_), ArrayXd::Zero(caps_.size()));
    const double reach = at.longest_step_along(bold);
    const double gain = at.moved(bold, reach).complementarity() / at.complementarity();
    const double aim = std::pow(std::min(gain, 1.0), 3) * at.complementarity() /
                       static_cast<double>(size_ + caps_.size());
    const Iterate step =
        direction(at, aim - reach * bold.alpha * bold.below, aim - reach * bold.room * bold.above);
    return at.moved(step, 0.99 * at.longest_step_along(step));
  }

  /// An interior point has no zeros. This gives them to the rows that are on their way there, and
  /// their weight to the row of their class that has most room.
  VectorXd support_of(const Iterate& at) const {
    VectorXd alpha = at.alpha.matrix();
    const double negligible = 1e-7 * alpha.maxCoeff();
    for (const double sign : {-1, 1}) {
      const ArrayXd own = (y_.array() == sign).cast<double>();
      Eigen::Index taker = 0;
      (own * (has_caps() ? ArrayXd(at.alpha.min(at.room)) : at.alpha)).maxCoeff(&taker);
      const double typical = (at.below * own).maxCoeff() * 1e-6;
      for (Eigen::Index i = 0; i < size_; ++i) {
        if (y_[i] != sign || alpha[i] > negligible || at.below[i] < typical) continue;
        const double dropped = std::exchange(alpha[i], 0.0);
        if (alpha[taker] > negligible) alpha[taker] += dropped;
      }
    }
    return alpha;
  }

  DualPoint<double> point_of(const Iterate& at) const {
    const VectorXd alpha = support_of(at);
    DualPoint<double> point;
    point.alpha = list_of(alpha);
    if (!is_linear(kernel_)) {
      const VectorXd product = system_->product(alpha, {});
      point.projections = list_of(y_.cwiseProduct(product));
      point.norm_squared = alpha.dot(product);
      return point;
    }
    const VectorXd z = at.z.size() > 0
                           ? VectorXd(at.z + signed_rows_.transpose() * (alpha - at.alpha.matrix()))
                           : VectorXd(signed_rows_.transpose() * alpha);
    point.z = list_of(z);
    point.norm_squared = z.squaredNorm();
    point.projections = list_of(y_.cwiseProduct(signed_rows_ * z).array() + z.dot(centre_));
    for (const int sign : {-1, 1}) {
      const VectorXd own = alpha.array() * (1 + sign * y_.array()) / 2;
      point.class_sums[sign > 0 ? 1 : 0] =
          list_of(sign * (signed_rows_.transpose() * own) + own.sum() * centre_);
    }
    return point;
  }

  const TrainingSet& set_;
  const Kernel& kernel_;
  const Dual<double>& dual_;
  Eigen::Index size_;
  VectorXd y_, gains_, caps_, diagonal_, sums_, centre_;
  MatrixXd a_, signed_rows_;
  std::unique_ptr<NewtonSystem> system_;

  ArrayXd gradient_;
  VectorXd missing_, drift_;
  double objective_ = 0;
  double first_error_ = 0;
};

}  // namespace

bool uses_low_rank(const TrainingSet& set, const Kernel& kernel) {
  return is_linear(kernel) && set.rows().columns() < set.size();
}

DualPoint<double> solve_interior(const TrainingSet& set, const Kernel& kernel,
                                 const Dual<double>& dual, Monitor& monitor) {
  return InteriorPoint(set, kernel, dual).solve(monitor);
}

}  // namespace hullsvm::qp
