#include "exact/exact_space.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "exact/linear_space.hpp"
#include "kernel/feature_space.hpp"
#include "support/big_float.hpp"
#include "support/integers.hpp"

namespace hullsvm {
namespace {

/// A feature space, where z is a list of weighted rows. Subclasses give the kernel's values.
class KernelSpace : public ExactSpace {
 public:
  KernelSpace(const TrainingSet& set, const Kernel& kernel, ExactBudget& budget)
      : set_(set), budget_(budget), rows_(set), rounded_(set, kernel) {
    for (std::size_t j = 0; j < set.rows().columns(); ++j) {
      const double magnitude = set.magnitudes()[j];
      if (magnitude > 0) {
        entry_error_ = std::max(entry_error_, 4 * (set.rounding(j) / magnitude + epsilon));
      }
      squares_ += magnitude * magnitude;
      largest_entry_ = std::max(largest_entry_, magnitude);
    }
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

 protected:
  const TrainingSet& set_;
  ExactBudget& budget_;
  WholeRows rows_;
  double squares_ = 0;  // At least each row's squared norm.
  double largest_entry_ = 0;
  double entry_error_ = 0;  // Of an entry in doubles, relative to largest_entry_.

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

  FeatureSpace rounded_;
  Weights anchor_, loose_;
  WholeRow whole_anchor_, whole_loose_;
  std::vector<double> estimates_;
};

class PrecomputedSpace final : public KernelSpace {
 public:
  using KernelSpace::KernelSpace;

  Integer scale(Index row) override { return rows_[row].scale; }

  Integer scaled_product(Index a, Index b) override {
    const auto& cells = rows_[a].cells;
    const Index column = set_.precomputed_column(b);
    const auto cell = std::partition_point(cells.begin(), cells.end(),
                                           [&](const auto& term) { return term.index < column; });
    return cell != cells.end() && cell->index == column ? cell->value * rows_[b].scale : 0;
  }
};

class PolynomialSpace final : public KernelSpace {
 public:
  PolynomialSpace(const TrainingSet& set, const Polynomial& kernel, ExactBudget& budget)
      : KernelSpace(set, kernel, budget), degree_(static_cast<unsigned>(kernel.degree)) {
    include_denominator(below_, kernel.gamma.exact());
    include_denominator(below_, kernel.coef0.exact());
    gamma_ = times_denominator(kernel.gamma.exact(), below_ * below_);
    coef0_ = times_denominator(kernel.coef0.exact(), below_ * below_);
    largest_entry_ =
        std::pow(kernel.gamma.value() * squares_ + std::abs(kernel.coef0.value()), degree_);
    entry_error_ = (degree_ + 1) * (entry_error_ + real(set.rows().columns() + 8) * epsilon);
  }

  Integer scale(Index row) override { return pow(rows_[row].scale * below_, degree_); }

  Integer scaled_product(Index a, Index b) override {
    return pow(gamma_ * dot(rows_[a], rows_[b]) + coef0_ * rows_[a].scale * rows_[b].scale,
               degree_);
  }

 private:
  unsigned degree_;
  Integer below_ = 1;  // gamma_ and coef0_ are over its square.
  Integer gamma_, coef0_;
};

class RoundedRbfSpace final : public KernelSpace {
 public:
  RoundedRbfSpace(const TrainingSet& set, const Rbf& kernel, unsigned bits, ExactBudget& budget)
      : KernelSpace(set, kernel, budget), gamma_(kernel.gamma->exact()), bits_(bits) {
    largest_entry_ = 1;
    entry_error_ = (entry_error_ + real(set.rows().columns() + 8) * epsilon) *
                   (1 + 4 * kernel.gamma->value() * squares_);
  }

  Integer scale(Index /*row*/) override { return Integer(1) << (bits_ / 2); }

  Integer scaled_product(Index a, Index b) override {
    const auto [entry, is_new] = entries_.try_emplace(std::minmax(a, b));
    if (!is_new) return entry->second;
    budget_.spend(20.0 * bits_);
    const auto product = [&](Index i, Index j) {
      return ratio(dot(rows_[i], rows_[j]), rows_[i].scale * rows_[j].scale);
    };
    return entry->second = scaled_exponential(
               gamma_ * (2 * product(a, b) - product(a, a) - product(b, b)), bits_);
  }

 private:
  Rational gamma_;
  unsigned bits_;
  std::map<std::pair<Index, Index>, Integer> entries_;
};

}  // namespace

std::unique_ptr<ExactSpace> make_rounded_space(const TrainingSet& set, const Rbf& kernel,
                                               unsigned bits, ExactBudget& budget) {
  return std::make_unique<RoundedRbfSpace>(set, kernel, bits, budget);
}

std::unique_ptr<ExactSpace> make_exact_space(const TrainingSet& set, const Kernel& kernel,
                                             ExactBudget& budget) {
  if (is_linear(kernel)) return std::make_unique<LinearSpace>(set);
  if (const auto* polynomial = std::get_if<Polynomial>(&kernel)) {
    return std::make_unique<PolynomialSpace>(set, *polynomial, budget);
  }
  return std::make_unique<PrecomputedSpace>(set, kernel, budget);
}

}  // namespace hullsvm
