#include "exact/exact_space.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "exact/linear_space.hpp"
#include "kernel/feature_space.hpp"
#include "support/integers.hpp"

namespace hullsvm {
namespace {

/// The feature space of a polynomial or precomputed kernel, where z is a list of weighted rows.
class KernelSpace final : public ExactSpace {
 public:
  KernelSpace(const TrainingSet& set, const Kernel& kernel, ExactBudget& budget)
      : set_(set), budget_(budget), rows_(set), rounded_(set, kernel) {
    double relative = 0;
    double squares = 0;
    for (std::size_t j = 0; j < set.rows().columns(); ++j) {
      const double magnitude = set.magnitudes()[j];
      if (magnitude > 0) relative = std::max(relative, set.rounding(j) / magnitude);
      squares += magnitude * magnitude;
      largest_entry_ = std::max(largest_entry_, magnitude);
    }
    entry_error_ = 4 * (relative + epsilon);
    if (const auto* polynomial = std::get_if<Polynomial>(&kernel)) {
      degree_ = static_cast<unsigned>(polynomial->degree);
      include_denominator(below_, polynomial->gamma.exact());
      include_denominator(below_, polynomial->coef0.exact());
      gamma_ = times_denominator(polynomial->gamma.exact(), below_ * below_);
      coef0_ = times_denominator(polynomial->coef0.exact(), below_ * below_);
      largest_entry_ = std::pow(
          polynomial->gamma.value() * squares + std::abs(polynomial->coef0.value()), degree_);
      entry_error_ = (degree_ + 1) * (entry_error_ + real(set.rows().columns() + 8) * epsilon);
    }
  }

  Integer scale(Index row) override {
    return degree_ == 0 ? rows_[row].scale : pow(rows_[row].scale * below_, degree_);
  }

  Integer scaled_product(Index a, Index b) override {
    const WholeRow& row = rows_[a];
    if (degree_ > 0) {
      return pow(gamma_ * dot(row, rows_[b]) + coef0_ * row.scale * rows_[b].scale, degree_);
    }
    const auto column = static_cast<Index>(rounded_.sources().row(b).values[0]);
    const auto cell = std::partition_point(row.cells.begin(), row.cells.end(),
                                           [&](const auto& term) { return term.index < column; });
    return cell != row.cells.end() && cell->index == column ? cell->value * rows_[b].scale : 0;
  }

  void add_to_anchor(std::span<const Index> rows, const Rational& factor) override {
    for (const Index row : rows) {
      if ((anchor_[row] += factor) == 0) anchor_.erase(row);
    }
    whole_anchor_ = to_whole(anchor_);
  }

  Rational anchor_projection(Index row) override { return project(whole_anchor_, row); }

  void set_loose_part(const Weights& terms) override {
    loose_ = terms;
    whole_loose_ = to_whole(loose_);
  }

  Rational projection(Index row) override {
    return anchor_projection(row) + project(whole_loose_, row);
  }

  double prepare_estimates() override {
    Terms<double> terms;
    double mass = 0;
    for (const Weights* part : {&anchor_, &loose_}) {
      for (const auto& [row, weight] : *part) {
        terms.push_back({row, to_double(weight)});
        mass += std::abs(terms.back().value) + std::numeric_limits<double>::min();
      }
    }
    estimates_ = rounded_.project(terms);
    return mass * largest_entry_ * (entry_error_ + real(terms.size() + 4) * epsilon) +
           std::sqrt(std::numeric_limits<double>::min());
  }

  void estimate(std::size_t begin, std::size_t end, double* out) const override {
    std::copy(estimates_.data() + begin, estimates_.data() + end, out);
  }

  std::array<Rational, 2> class_products() override {
    std::array<Rational, 2> products;
    for (const Weights* part : {&anchor_, &loose_}) {
      for (const auto& [row, weight] : *part) {
        products[side_of(set_.signs()[row])] += weight * projection(row);
      }
    }
    return products;
  }

 private:
  

  /// Each weight over its row's scale, all over one denominator.
  WholeRow to_whole(const Weights& weights) {
    budget_.spend(5000 * real(weights.size()));
    Terms<Rational> scaled;
    WholeRow whole;
    for (const auto& [row, weight] : weights) {
      scaled.push_back({row, weight / scale(row)});
      include_denominator(whole.scale, scaled.back().value);
    }
    for (const auto& [row, weight] : scaled) {
      whole.cells.push_back({row, times_denominator(weight, whole.scale)});
    }
    return whole;
  }

  Rational project(const WholeRow& combination, Index row) {
    const double words = 4 + words_in(combination.scale);
    budget_.spend((1000 + 40 * words) * real(combination.cells.size()) + 10 * words * words);
    Integer sum;
    for (const auto& [other, weight] : combination.cells) {
      add_product(sum, weight, scaled_product(row, other));
    }
    return ratio(std::move(sum), combination.scale * scale(row));
  }

  const TrainingSet& set_;
  ExactBudget& budget_;
  WholeRows rows_;
  FeatureSpace rounded_;
  unsigned degree_ = 0;  // 0 for a precomputed kernel.
  Integer below_ = 1;    // gamma_ and coef0_ are over its square.
  Integer gamma_, coef0_;
  double largest_entry_ = 0;
  double entry_error_ = 0;  // Relative to largest_entry_.

  Weights anchor_, loose_;
  WholeRow whole_anchor_, whole_loose_;
  std::vector<double> estimates_;
};

}  // namespace



std::unique_ptr<ExactSpace> make_exact_space(const TrainingSet& set, const Kernel& kernel, ExactBudget& budget) {
  if (is_linear(kernel)) return std::make_unique<LinearSpace>(set);
  return std::make_unique<KernelSpace>(set, kernel, budget);
}

}  // namespace hullsvm
