#pragma once

#include <optional>
#include <vector>

#include "kernel/feature_space.hpp"
#include "nearest/feature/row_cache.hpp"
#include "nearest/variables.hpp"
#include "support/monitor.hpp"

namespace hullsvm {

/// The weights, and each row's projection on z. Only the active rows are kept up to date, in
/// floats while those serve; refresh() brings back the others and removes the floats' errors.
class Projections {
 public:
  Projections(const FeatureSpace& space, const Problem<double>& problem, Variables variables,
              const Effort& effort);

  const Variables& active() const { return active_; }
  const std::vector<double>& values() const { return values_; }
  /// All rows with their present weights.
  const Variables& all();

  /// Just after a refresh: gives up all rows and their projections.
  std::pair<Variables, std::vector<double>> release() && {
    return {std::move(active_), std::move(values_)};
  }

  bool uses_floats() const { return uses_floats_; }
  void use_doubles();
  /// The typical error of a projection in an arithmetic with this unit of rounding.
  double noise(double rounding) const;

  /// A bound on the error of a projection in doubles.
  double worst_noise() const;

  /// The kernel matrix among some active rows, without diagonal terms.
  template <class Real>
  void fill_core_matrix(std::span<const Index> positions, Real* const* lines) const;

  /// Takes new weights for some active rows, and returns the change in the objective.
  double update(std::span<const Index> positions, std::span<const double> weights);

  /// Null if there is none.
  RowCache* cache() { return cache_.get(); }
  /// Keeps only these rows active, in this order. A cache needs them all.
  void shrink_to(std::span<const Index> positions);

  /// Makes every row active. Rows with weight or near their level get projections in double; for
  /// the rest, floats prove enough. Returns the largest error found in the active rows, or nothing
  /// if the monitor stopped it, which leaves all as it was.
  std::optional<double> refresh(Monitor& monitor);

 private:
  void open_cache(const Effort& effort);
  bool refresh_in_floats(Monitor& monitor);
  Terms<double> changes_since_refresh() const;
  void settle(std::vector<double> values);
  template <class Real>
  bool add_sum(const Terms<double>& terms, const std::vector<Index>& positions,
               std::vector<double>& values, Monitor& monitor) const;

  const FeatureSpace& space_;
  const Problem<double>& problem_;
  Variables all_;
  std::vector<double> kernel_diagonal_;
  double largest_diagonal_ = 0;
  bool uses_floats_ = true;
  double accepted_noise_;  // Up to this error, floats need no check.
  std::shared_ptr<RowCache> cache_;

  // As of the last refresh.
  std::vector<double> settled_weights_, settled_values_;
  std::vector<char> is_precise_;

  Variables active_;
  std::vector<Index> places_;  // Of the active rows in all_.
  std::vector<double> values_;
};

}  // namespace hullsvm
