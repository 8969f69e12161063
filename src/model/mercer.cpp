#include "hullsvm/mercer.hpp"

#include <Eigen/Eigenvalues>

#include "exact/exact_space.hpp"
#include "exact/fraction_free.hpp"
#include "kernel/exact_values.hpp"
#include "kernel/feature_space.hpp"
#include "kernel/mercer.hpp"
#include "model/validate.hpp"
#include "support/fail.hpp"
#include "support/integers.hpp"

namespace hullsvm {
namespace {

using Witness = std::vector<MercerResult::Entry>;

constexpr std::size_t most_eigen_rows = 1500;

struct Spectrum {
  std::vector<Index> rows;
  Eigen::MatrixXd matrix;
  double smallest = 0;
  double noise = 0;
  Eigen::VectorXd vector;  ///< Of the smallest eigenvalue, if that is negative beyond the noise.
};

Spectrum spectrum_of(const TrainingSet& set, const Kernel& kernel, std::size_t most_rows) {
  Spectrum s;
  for (std::size_t i = 0; i < set.size(); i += 1 + (set.size() - 1) / most_rows) {
    s.rows.push_back(static_cast<Index>(i));
  }
  const auto size = static_cast<Eigen::Index>(s.rows.size());
  s.matrix =
      Eigen::Map<const Eigen::MatrixXd>(FeatureSpace(set, kernel).gram(s.rows).data(), size, size);
  if (!s.matrix.allFinite()) return s;
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(s.matrix, Eigen::EigenvaluesOnly);
  s.smallest = solver.eigenvalues()[0];
  s.noise = 64 * epsilon * real(s.rows.size()) * s.matrix.cwiseAbs().maxCoeff();
  if (s.smallest < -s.noise) s.vector = solver.compute(s.matrix).eigenvectors().col(0);
  return s;
}

/// The eigenvector in the smallest whole numbers that keep its form clearly negative.
Witness whole_witness(const Spectrum& s, double& form) {
  for (int bits = 0; s.vector.size() > 0 && bits < 50; ++bits) {
    const Eigen::VectorXd v =
        (s.vector * std::exp2(bits) / s.vector.cwiseAbs().maxCoeff()).array().round();
    form = v.dot(s.matrix * v);
    if (form >= -s.noise * v.squaredNorm()) continue;
    Witness witness;
    for (std::size_t k = 0; k < s.rows.size(); ++k) {
      const double value = v[static_cast<Eigen::Index>(k)];
      if (value != 0) witness.push_back({s.rows[k], Integer(value)});
    }
    return witness;
  }
  return {};
}

/// Eliminates row by row. A negative pivot gives a witness. So does a pivot of 0 whose null vector
/// is not a null vector of the whole matrix.
class Elimination {
 public:
  Elimination(ExactSpace& space, std::size_t size, ExactBudget& budget)
      : space_(space), size_(size), budget_(budget), factor_(budget) {}

  Witness find_witness() {
    for (Index row = 0; row < size_; ++row) {
      std::vector<Integer> column;
      for (const Index pivot : pivots_) column.push_back(space_.scaled_product(row, pivot));
      column.push_back(space_.scaled_product(row, row));
      factor_.append(column);
      const int sign = factor_.determinant().sign();
      if (sign > 0) {
        pivots_.push_back(row);
        continue;
      }
      factor_.remove(pivots_.size());
      column.pop_back();
      const std::vector<Integer> solution = factor_.solve(std::move(column));
      Witness vector{{row, -factor_.determinant()}};
      for (std::size_t k = 0; k < pivots_.size(); ++k) vector.push_back({pivots_[k], solution[k]});
      if (sign < 0 || leans_on_a_later_row(vector)) return unscaled(std::move(vector));
    }
    return {};
  }

 private:
  /// If some row's product with the null vector is not 0, makes the two into a witness.
  bool leans_on_a_later_row(Witness& vector) {
    for (Index other = vector[0].row + 1; other < size_; ++other) {
      budget_.spend(500 * real(vector.size()));
      Integer product;
      for (const auto& [row, value] : vector) {
        add_product(product, value, space_.scaled_product(other, row));
      }
      if (product == 0) continue;
      const Integer times =
          -product.sign() * (abs(space_.scaled_product(other, other) / product) + 1);
      for (auto& entry : vector) entry.value *= times;
      vector.push_back({other, 1});
      return true;
    }
    return false;
  }

  Witness unscaled(Witness vector) {
    Integer common;
    for (auto& [row, value] : vector) common = gcd(common, value *= space_.scale(row));
    for (auto& entry : vector) entry.value /= common;
    std::erase_if(vector, [](const auto& entry) { return entry.value == 0; });
    std::sort(vector.begin(), vector.end(),
              [](const auto& a, const auto& b) { return a.row < b.row; });
    return vector;
  }

  ExactSpace& space_;
  std::size_t size_;
  ExactBudget& budget_;
  FractionFreeFactor factor_;
  std::vector<Index> pivots_;
};

Rational exact_form(ExactSpace& space, const Witness& witness) {
  ExactSpace::Weights weights;
  for (const auto& [row, value] : witness) weights[row] = value;
  space.set_loose_part(weights);
  const auto products = space.class_products();
  return products[0] + products[1];
}

void decide_exactly(const TrainingSet& set, Monitor& monitor, MercerResult& result) {
  constexpr double most_work = 1e11;
  ExactBudget budget(monitor, most_work);
  try {
    const auto space = make_exact_space(set, result.kernel, budget);
    if (result.witness.empty() || exact_form(*space, result.witness) >= 0) {
      result.witness = Elimination(*space, set.size(), budget).find_witness();
    }
    result.quadratic_form = exact_form(*space, result.witness);
    result.grounds = MercerResult::Grounds::exact;
  } catch (const ExactBudget::Spent&) {
    fail("{}: doubles show no negative eigenvalue, and the exact elimination {}.", set.data().name,
         monitor.stop_reason() ? "was stopped" : "is past the limit of about half a minute");
  }
}

}  // namespace

MercerResult check_mercer(const Dataset& data, const TrainOptions& options) {
  if (data.rows() < 2) fail("{}: a kernel matrix needs at least two rows.", data.name);
  Dataset unlabelled = data;
  unlabelled.row_weights.clear();
  unlabelled.classes = {"0", "1"};
  unlabelled.labels.assign(data.rows(), 1);
  unlabelled.labels[0] = 0;
  TrainOptions given;
  given.kernel = options.kernel;
  given.scale = options.scale;
  given.exact = has_exact_values(options.kernel);
  check_options(given);
  const TrainingSet set(unlabelled, given);
  Monitor monitor(options);

  MercerResult result;
  result.kernel = complete_options(set, given).kernel;
  const bool is_known = is_always_mercer(result.kernel);
  constexpr std::size_t few_rows = 300;
  double form = 0;
  Spectrum spectrum = spectrum_of(set, result.kernel, few_rows);
  if (!is_known && spectrum.vector.size() == 0 && set.size() > few_rows) {
    spectrum = spectrum_of(set, result.kernel, most_eigen_rows);
  }
  const bool is_whole = spectrum.rows.size() == set.size() && spectrum.matrix.allFinite();
  if (is_whole) result.smallest_eigenvalue = spectrum.smallest;
  if (is_known) {
    result.grounds = MercerResult::Grounds::theorem;
  } else {
    result.witness = whole_witness(spectrum, form);
    if (given.exact) {
      decide_exactly(set, monitor, result);
    } else if (!result.witness.empty()) {
      result.quadratic_form = form;
    } else if (!is_whole) {
      fail(
          "{}: a sample of the rows shows no negative eigenvalue, and the whole matrix is past the "
          "limit of {} rows.",
          data.name, most_eigen_rows);
    }
  }
  result.is_semidefinite = result.witness.empty();
  return result;
}

}  // namespace hullsvm
