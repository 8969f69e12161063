#include "nearest/feature/gram_face.hpp"

#include <algorithm>
#include <cmath>

#include "data/row_algebra.hpp"

namespace hullsvm {

GramFace::GramFace(Variables core, std::size_t groups, const double* const* matrix,
                   std::vector<double> projections, double tolerated)
    : FloatFace(std::move(core), groups),
      matrix_(matrix),
      projections_(std::move(projections)),
      projected_weights_(variables().weight),
      tolerated_(tolerated) {
  // The lift is a typical diagonal entry: a larger one would drown the small rows.
  std::vector<double> diagonal(variables().size());
  for (std::size_t i = 0; i < diagonal.size(); ++i) {
    diagonal[i] = matrix[i][i] + variables().diagonal[i];
    largest_slope_ = std::max(largest_slope_, std::abs(variables().slope[i]));
  }
  const auto middle = diagonal.begin() + static_cast<std::ptrdiff_t>(diagonal.size() / 2);
  std::nth_element(diagonal.begin(), middle, diagonal.end());
  lift_ = *middle > 0 ? *middle : 1;
  update_projections();
}

FloatFace::Column GramFace::decompose(Index row) {
  const Variables& v = variables();
  Column column;
  column.coordinates.reserve(members().size() + 1);
  for (const Index member : members()) {
    column.coordinates.push_back(matrix_[row][member] +
                                 (v.group[member] == v.group[row] ? lift_ : 0));
  }
  solve_lower(column.coordinates);
  const double squares = matrix_[row][row] + v.diagonal[row] + lift_;
  column.remainder = std::sqrt(std::max(0.0, squares - squared_norm(column.coordinates)));
  column.resolution = std::sqrt(32 * epsilon * std::abs(squares));
  return column;
}

void GramFace::update_projections() {
  const Variables& v = variables();
  double size = 0;
  for (std::size_t i = 0; i < v.size(); ++i) {
    size += v.weight[i] * v.weight[i] * std::abs(matrix_[i][i]);
    const double change = v.weight[i] - projected_weights_[i];
    if (change == 0) continue;
    vectors::add_scaled(projections_.data(), change, matrix_[i], v.size());
    projected_weights_[i] = v.weight[i];
  }
  noise_ = 8 * epsilon * (std::sqrt(size * lift_) + largest_slope_);
  up_to_date_ = true;
}

double GramFace::projection(Index row) {
  if (!up_to_date_) update_projections();
  return projections_[row];
}

void GramFace::on_advance(std::span<const double> /*coordinates*/, double /*step*/) {
  up_to_date_ = false;
}

void GramFace::on_change(Index /*row*/, double /*change*/) { up_to_date_ = false; }

std::optional<Index> GramFace::find_violator(double threshold) {
  std::optional<Index> worst;
  double largest = std::max(threshold, tolerated_);
  for (Index i = 0; i < variables().size(); ++i) {
    const double size = violation(i, projections_[i]);
    if (size <= largest) continue;
    worst = i;
    largest = size;
  }
  return worst;
}

}  // namespace hullsvm
