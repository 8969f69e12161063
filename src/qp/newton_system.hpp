#pragma once

#include <Eigen/Cholesky>

namespace hullsvm::qp {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Solves (Q + diag(h)) step - A multipliers = right and A' step = missing.
class NewtonSystem {
 public:
  virtual ~NewtonSystem() = default;

  struct Step {
    VectorXd alpha;
    VectorXd multipliers;
    VectorXd z;  ///< Low rank only.
  };

  /// Q alpha. In the low-rank form, z stands for the weighted sum of the rows.
  virtual VectorXd product(const VectorXd& alpha, const VectorXd& z) const = 0;
  virtual VectorXd weighted_sum(const VectorXd& /*alpha*/) const { return {}; }
  virtual void factor(const VectorXd& h) = 0;
  /// `drift` is z minus the weighted sum.
  virtual Step solve(const VectorXd& right, const VectorXd& missing,
                     const VectorXd& drift) const = 0;
};

/// Q is stored.
class FullSystem final : public NewtonSystem {
 public:
  FullSystem(MatrixXd q, const MatrixXd& a) : q_(std::move(q)), a_(a) {}

  VectorXd product(const VectorXd& alpha, const VectorXd& /*z*/) const override {
    return q_ * alpha;
  }

  void factor(const VectorXd& h) override {
    // Rounding leaves a kernel matrix slightly indefinite.
    for (double ridge = 1e-14; ridge < 1; ridge *= 100) {
      cholesky_.compute(q_ + (h + ridge * q_.diagonal().cwiseAbs()).asDiagonal().toDenseMatrix());
      if (cholesky_.info() == Eigen::Success) break;
    }
    solved_a_ = cholesky_.solve(a_);
  }

  Step solve(const VectorXd& right, const VectorXd& missing,
             const VectorXd& /*drift*/) const override {
    const VectorXd base = cholesky_.solve(right);
    const VectorXd multipliers =
        MatrixXd(a_.transpose() * solved_a_).ldlt().solve(missing - a_.transpose() * base);
    return {base + solved_a_ * multipliers, multipliers, {}};
  }

 private:
  MatrixXd q_;
  const MatrixXd& a_;
  Eigen::LLT<MatrixXd> cholesky_;
  MatrixXd solved_a_;
};

/// Q = V V', and the step is found in terms of z and the multipliers.
class LowRankSystem final : public NewtonSystem {
 public:
  LowRankSystem(const MatrixXd& v, const MatrixXd& a)
      : rank_(v.cols()), both_(v.rows(), v.cols() + a.cols()) {
    both_ << v, -a;
  }

  VectorXd product(const VectorXd& /*alpha*/, const VectorXd& z) const override {
    return both_.leftCols(rank_) * z;
  }
  VectorXd weighted_sum(const VectorXd& alpha) const override {
    return both_.leftCols(rank_).transpose() * alpha;
  }

  void factor(const VectorXd& h) override {
    constexpr Eigen::Index block = 512;
    inverse_h_ = h.cwiseInverse();
    MatrixXd normal = MatrixXd::Zero(both_.cols(), both_.cols());
    for (Eigen::Index first = 0; first < both_.rows(); first += block) {
      const Eigen::Index count = std::min(block, both_.rows() - first);
      const MatrixXd scaled = both_.middleRows(first, count).transpose() *
                              inverse_h_.segment(first, count).cwiseSqrt().asDiagonal();
      normal.selfadjointView<Eigen::Lower>().rankUpdate(scaled);
    }
    normal.diagonal() *= 1 + 1e-14;
    normal.diagonal().head(rank_).array() += 1;
    cholesky_.compute(normal);
  }

  Step solve(const VectorXd& right, const VectorXd& missing, const VectorXd& drift) const override {
    VectorXd wanted(both_.cols());
    wanted << -drift, missing;
    VectorXd alpha = inverse_h_.cwiseProduct(right);
    VectorXd solved = VectorXd::Zero(both_.cols());
    for (int pass = 0; pass < 3; ++pass) {  // The later passes remove the first one's errors.
      VectorXd residual = both_.transpose() * alpha + wanted;
      residual.head(rank_) -= solved.head(rank_);
      const VectorXd correction = cholesky_.solve(residual);
      solved += correction;
      alpha -= inverse_h_.cwiseProduct(both_ * correction);
    }
    return {alpha, solved.tail(missing.size()), solved.head(rank_)};
  }

 private:
  Eigen::Index rank_;
  MatrixXd both_;
  VectorXd inverse_h_;
  Eigen::LDLT<MatrixXd> cholesky_;
};

}  // namespace hullsvm::qp
