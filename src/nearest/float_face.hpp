#pragma once

#include <array>
#include <optional>
#include <vector>

#include "nearest/active_set.hpp"
#include "nearest/variables.hpp"

namespace hullsvm {

/// A Face of ActiveSet in doubles, whose rows are positions in variables().
///
/// Each row is lifted by one coordinate that marks its group, so that members are independent
/// exactly when the face has one minimum. The face keeps the triangular factor L with L L' = the
/// members' lifted Gram matrix. Subclasses say how its columns and the projections are found.
class FloatFace {
 public:
  using Scalar = double;

  virtual ~FloatFace() = default;

  const Variables& variables() const { return variables_; }
  /// Runs ActiveSet from the present weights. False if it was stopped.
  bool solve(Monitor& monitor);

  const std::vector<Index>& members() const { return members_; }
  const double& weight(Index row) const { return variables_.weight[row]; }
  std::optional<double> bound(Index row, bool upper) const;
  std::optional<FlatDirection<double>> admit(Index row);
  void release(std::size_t position);
  const std::vector<double>& minimum();
  void advance(double fraction);
  void slide(std::span<const Index> rows, std::span<const double> change, double step);
  void pin(Index row, bool upper);
  std::optional<Index> violator();

 protected:
  FloatFace(Variables variables, std::size_t groups)
      : variables_(std::move(variables)), groups_(groups) {}

  /// A lifted row in the members' orthonormal basis, and what is left of it.
  struct Column {
    std::vector<double> coordinates;
    double remainder = 0;
    double resolution = 0;  ///< A remainder below this is rounding.
  };
  struct Violation {
    Index row = 0;
    double size = 0;
  };

  virtual Column decompose(Index row) = 0;
  /// The row last decomposed became a member.
  virtual void extend_basis() {}
  /// Basis vectors `first` and `first + 1` turn into each other.
  virtual void rotate_basis(std::size_t /*first*/, double /*cosine*/, double /*sine*/) {}
  virtual void shrink_basis(std::size_t /*released_position*/) {}

  virtual double projection(Index row) = 0;
  /// The members' weights changed by `step` times a change that moves z by `coordinates` in the
  /// basis.
  virtual void on_advance(std::span<const double> coordinates, double step) = 0;
  virtual void on_change(Index row, double change) = 0;
  /// The size of the rounding errors in projections.
  virtual double noise() = 0;
  /// A row whose violation is above the threshold.
  virtual std::optional<Index> find_violator(double threshold) = 0;

  /// How far the row's gradient is on the wrong side of its level.
  double violation(Index row, double projection) const {
    const double excess = variables_.gradient(row, projection) - levels_[variables_.group[row]];
    const bool can_move = excess < 0 ? variables_.can_rise(row) : variables_.can_fall(row);
    return can_move && is_admissible(row) ? std::abs(excess) : 0;
  }
  const std::array<double, 2>& levels() const { return levels_; }
  Variables& mutable_variables() { return variables_; }
  /// Solves L x = b in place.
  void solve_lower(std::vector<double>& b) const;

 private:
  bool is_admissible(Index row) const {
    constexpr std::uint8_t most_tries = 60;  // Rounding can make the method cycle.
    return row >= tries_.size() || tries_[row] < most_tries;
  }
  void solve_upper(std::vector<double>& b) const;
  void keep_group_sums(std::span<const Index> rows, std::span<double> change) const;
  double gradient(Index row) { return variables_.gradient(row, projection(row)); }
  /// Sets the levels from the members, and returns how far the farthest is from its level.
  double measure_levels(std::vector<double>& residuals);

  Variables variables_;
  std::size_t groups_;
  std::vector<Index> members_;
  std::vector<std::vector<double>> factor_;         // The rows of L.
  std::array<std::vector<double>, 2> group_marks_;  // L^-1 times each group's indicator.
  std::array<double, 2> levels_{};
  std::vector<double> step_coordinates_, step_, target_;
  std::vector<std::uint8_t> tries_;
  int refinements_ = 0;
};

}  // namespace hullsvm
