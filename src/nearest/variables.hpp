#pragma once

#include <array>
#include <span>
#include <vector>

#include "nearest/problem.hpp"

namespace hullsvm {

/// Some rows of a problem as flat arrays of signed weights and their ranges.
struct Variables {
  std::vector<Index> row;
  std::vector<double> weight, lower, upper, slope, diagonal;
  std::vector<std::uint8_t> group;

  Variables() = default;
  /// Every row, with the given weights and 0 elsewhere.
  Variables(const Problem<double>& problem, const Terms<double>& weights);

  /// Without a start, a fixed mass is spread evenly, which puts each hull's point at its centroid.
  static Variables feasible_near(const Problem<double>& problem, const Terms<double>& start);

  std::size_t size() const { return row.size(); }
  void reserve(std::size_t count);
  void append(const Problem<double>& problem, Index index, double value);
  Variables select(std::span<const Index> positions) const;

  bool can_rise(std::size_t i) const { return weight[i] < upper[i]; }
  bool can_fall(std::size_t i) const { return weight[i] > lower[i]; }
  bool is_free(std::size_t i) const { return can_rise(i) && can_fall(i); }
  double gradient(std::size_t i, double projection) const {
    return projection + slope[i] + diagonal[i] * weight[i];
  }

  /// Moves the weights into their ranges, and then as few as it can so that the sums hold.
  void make_feasible(const Problem<double>& problem);
  Terms<double> terms() const;
};

/// Drops the specks of weight that rounding leaves where capped rows make up a whole mass.
void drop_specks(const Problem<double>& problem, Terms<double>& weights);

/// The middle of an interval of levels, or its finite end.
double level_between(double low, double high);

/// The functional margin 1, or what stands for it, in the units of the gradient.
double margin_unit(const Problem<double>& problem, const std::array<double, 2>& levels);

/// How nearly some weights meet the conditions of optimality.
struct Assessment {
  std::array<double, 2> levels{};
  double violation = 0;  ///< The largest upward plus the largest downward one.
  double unit = 0;
  double norm_squared = 0;
  double middle = 0;
  double gap = 0;
  double objective = 0;

  double relative_gap() const;
  /// A small violation can leave a wide gap when caps are large, so both are bounded.
  bool meets(double tolerance) const;
};

/// Rows left out of `variables` must have weight 0 and violate nothing.
Assessment assess(const Problem<double>& problem, const Variables& variables,
                  std::span<const double> projections);

NearestPair<double> pair_of(const Variables& variables, const Assessment& assessment);

}  // namespace hullsvm
