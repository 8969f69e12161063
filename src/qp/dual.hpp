#pragma once

// The QP route states each model's dual from its definition:
//
//   minimise   alpha' Q alpha / 2 - gain . alpha
//   subject to 0 <= alpha <= cap, and
//              the classes' sums being equal (C margins) or each a given mass (all others),
//
// where Q_ij = y_i y_j K(i, j), with 1 / (2 C weight) added to its diagonal for squared slack. The
// gain is 1 for a C margin, y target - epsilon for regression, and else 0. The mass is 1, but
// C nu n / 2 for nu-regression.

#include <optional>
#include <vector>

#include "data/training_set.hpp"
#include "hullsvm/answer.hpp"

namespace hullsvm::qp {

template <class Scalar>
struct Dual {
  Dual(const TrainingSet& set, const TrainOptions& options);

  /// Whether the dual asks for a nearest pair and nothing else.
  bool is_pair() const { return gains.empty(); }

  std::optional<Scalar> mass;
  std::vector<Scalar> gains;  ///< Empty if there are none.
  std::optional<Scalar> mu, c;
  std::vector<Scalar> caps;      ///< Empty if there are none.
  std::vector<Scalar> diagonal;  ///< Likewise.
};

template <class Scalar>
struct DualPoint {
  std::vector<Scalar> alpha;
  std::vector<Scalar> projections;  ///< sum_j alpha_j y_j K(i, j)
  /// Linear kernel only.
  std::vector<Scalar> z;
  std::array<std::vector<Scalar>, 2> class_sums;  ///< Of alpha * row.
  Scalar norm_squared{};                          ///< Without the diagonal terms.
};

template <class Scalar>
struct Primal {
  Solution<Scalar> solution;
  Scalar separation{};  ///< |z| times the width of the slab normal to z, for a nearest pair.
};

/// The best classifier along the point's z, in the units of the data. Its offset comes from the
/// primal problem.
template <class Scalar>
Primal<Scalar> recover_primal(const TrainingSet& set, const Dual<Scalar>& dual,
                              const TrainOptions& options, const DualPoint<Scalar>& point);

}  // namespace hullsvm::qp
