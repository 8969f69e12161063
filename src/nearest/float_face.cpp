#include "nearest/float_face.hpp"

#include <algorithm>
#include <cmath>

#include "support/vectors.hpp"

namespace hullsvm {
namespace {

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return vectors::dot(a.data(), b.data(), std::min(a.size(), b.size()));
}

}  // namespace

bool FloatFace::solve(Monitor& monitor) {
  const Variables& v = variables_;
  constexpr std::size_t usual_members = 8;
  for (auto* values : {&group_marks_[0], &group_marks_[1], &step_coordinates_, &step_, &target_}) {
    values->reserve(usual_members);
  }
  members_.reserve(usual_members);
  factor_.reserve(usual_members);
  std::vector<Index> start;
  for (std::size_t group = 0; group < groups_; ++group) {
    std::optional<Index> anchor;
    for (Index i = 0; i < v.size() && !(anchor && v.is_free(*anchor)); ++i) {
      if (v.group[i] == group && (!anchor || v.is_free(i))) anchor = i;
    }
    if (anchor) start.push_back(*anchor);
  }
  for (Index i = 0; i < v.size(); ++i) {
    if (v.is_free(i) && i != start.front() && i != start.back()) start.push_back(i);
  }
  return ActiveSet(*this, monitor).solve(start);
}

std::optional<double> FloatFace::bound(Index row, bool upper) const {
  const double end = upper ? variables_.upper[row] : variables_.lower[row];
  return std::isinf(end) ? std::nullopt : std::optional(end);
}

void FloatFace::solve_lower(std::vector<double>& b) const {
  for (std::size_t i = 0; i < b.size(); ++i) {
    b[i] = (b[i] - vectors::dot(factor_[i].data(), b.data(), i)) / factor_[i][i];
  }
}

void FloatFace::solve_upper(std::vector<double>& b) const {
  for (std::size_t i = b.size(); i-- > 0;) {
    b[i] /= factor_[i][i];
    vectors::add_scaled(b.data(), -b[i], factor_[i].data(), i);
  }
}

/// Takes what rounding added to a group's sum out of that group's largest change.
void FloatFace::keep_group_sums(std::span<const Index> rows, std::span<double> change) const {
  for (std::size_t group = 0; group < groups_; ++group) {
    double sum = 0;
    double* largest = nullptr;
    for (std::size_t k = 0; k < rows.size(); ++k) {
      if (variables_.group[rows[k]] != group) continue;
      sum += change[k];
      if (largest == nullptr || std::abs(change[k]) > std::abs(*largest)) largest = &change[k];
    }
    if (largest != nullptr) *largest -= sum;
  }
}

std::optional<FlatDirection<double>> FloatFace::admit(Index row) {
  Column column = decompose(row);
  const bool first_of_group = std::none_of(members_.begin(), members_.end(), [&](Index member) {
    return variables_.group[member] == variables_.group[row];
  });
  if (column.remainder > column.resolution || first_of_group) {
    const double pivot = std::max(column.remainder, column.resolution);
    for (std::size_t group = 0; group < groups_; ++group) {
      const double mark = variables_.group[row] == group ? 1 : 0;
      group_marks_[group].push_back((mark - dot(column.coordinates, group_marks_[group])) / pivot);
    }
    column.coordinates.push_back(pivot);
    factor_.push_back(std::move(column.coordinates));
    members_.push_back(row);
    extend_basis();
    return std::nullopt;
  }

  std::vector<double> change = std::move(column.coordinates);
  solve_upper(change);
  change.push_back(-1);
  double size = 0;
  for (const double part : change) size = std::max(size, std::abs(part));
  for (double& part : change) {
    // A pivot on what is only rounding would leave the members dependent.
    if (std::abs(part) < 1e-11 * size) part = 0;
  }
  std::vector<Index> rows = members_;
  rows.push_back(row);
  keep_group_sums(rows, change);
  const double level = gradient(row);
  double slope = 0;
  for (std::size_t k = 0; k < members_.size(); ++k) {
    slope += change[k] * (gradient(rows[k]) - level);
  }
  if (slope > 0 || (slope == 0 && weight(row) < 0)) {
    for (double& part : change) part = -part;
  }
  const double curvature = column.resolution * column.resolution;
  return FlatDirection<double>{std::move(change), std::max(std::abs(slope), noise()) / curvature};
}

void FloatFace::release(std::size_t position) {
  const auto at = static_cast<std::ptrdiff_t>(position);
  members_.erase(members_.begin() + at);
  factor_.erase(factor_.begin() + at);
  // Each later row now reaches one place past the diagonal. Rotations fold that place back in.
  std::vector<std::array<double, 2>> rotations;
  rotations.reserve(factor_.size() - position);
  const auto apply_rotations = [&](std::vector<double>& values) {
    for (std::size_t r = 0; r < rotations.size(); ++r) {
      const auto [cosine, sine] = rotations[r];
      const double first = values[position + r];
      values[position + r] = cosine * first + sine * values[position + r + 1];
      values[position + r + 1] = cosine * values[position + r + 1] - sine * first;
    }
  };
  for (std::size_t i = position; i < factor_.size(); ++i) {
    std::vector<double>& row = factor_[i];
    apply_rotations(row);
    const double length = std::sqrt(row[i] * row[i] + row[i + 1] * row[i + 1]);
    rotations.push_back({row[i] / length, row[i + 1] / length});
    rotate_basis(i, row[i] / length, row[i + 1] / length);
    row[i] = length;
    row.pop_back();
  }
  for (std::size_t group = 0; group < groups_; ++group) {
    apply_rotations(group_marks_[group]);
    group_marks_[group].pop_back();
  }
  shrink_basis(position);
}

double FloatFace::measure_levels(std::vector<double>& residuals) {
  std::array<double, 2> counts{};
  levels_ = {};
  residuals.resize(members_.size());
  for (std::size_t k = 0; k < members_.size(); ++k) {
    residuals[k] = gradient(members_[k]);
    levels_[variables_.group[members_[k]]] += residuals[k];
    ++counts[variables_.group[members_[k]]];
  }
  for (std::size_t group = 0; group < groups_; ++group) levels_[group] /= counts[group];
  double farthest = 0;
  for (std::size_t k = 0; k < members_.size(); ++k) {
    residuals[k] = levels_[variables_.group[members_[k]]] - residuals[k];
    farthest = std::max(farthest, std::abs(residuals[k]));
  }
  return farthest;
}

const std::vector<double>& FloatFace::minimum() {
  // Newton's step in the orthonormal basis, without its part that would change a group's sum.
  std::vector<double>& step = step_coordinates_;
  measure_levels(step);
  solve_lower(step);
  const auto remove_part = [](std::vector<double>& from, const std::vector<double>& along) {
    vectors::add_scaled(from.data(), -dot(from, along) / dot(along, along), along.data(),
                        from.size());
  };
  std::vector<double>& second_mark = target_;
  if (groups_ == 2) {
    second_mark = group_marks_[1];
    remove_part(second_mark, group_marks_[0]);
  }
  remove_part(step, group_marks_[0]);
  if (groups_ == 2) remove_part(step, second_mark);
  if (members_.size() == groups_) std::fill(step.begin(), step.end(), 0.0);

  step_ = step;
  solve_upper(step_);
  keep_group_sums(members_, step_);
  target_.resize(members_.size());
  for (std::size_t k = 0; k < members_.size(); ++k) target_[k] = weight(members_[k]) + step_[k];
  return target_;
}

void FloatFace::advance(double fraction) {
  Variables& v = variables_;
  for (std::size_t k = 0; k < members_.size(); ++k) {
    const Index i = members_[k];
    v.weight[i] = std::clamp(v.weight[i] + fraction * step_[k], v.lower[i], v.upper[i]);
  }
  on_advance(step_coordinates_, fraction);
}

void FloatFace::slide(std::span<const Index> rows, std::span<const double> change, double step) {
  Variables& v = variables_;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Index i = rows[k];
    v.weight[i] = std::clamp(v.weight[i] + step * change[k], v.lower[i], v.upper[i]);
    on_change(i, step * change[k]);
  }
}

void FloatFace::pin(Index row, bool upper) {
  variables_.weight[row] = upper ? variables_.upper[row] : variables_.lower[row];
}

std::optional<Index> FloatFace::violator() {
  constexpr int most_refinements = 3;
  const double residual = measure_levels(target_);
  const double rounding = noise();
  if (residual > 64 * rounding && refinements_ == 0) {
    ++refinements_;
    return members_.front();
  }
  if (const auto row = find_violator(std::max(rounding, 4 * residual))) {
    tries_.resize(variables_.size());
    ++tries_[*row];
    refinements_ = 0;
    return row;
  }
  if (4 * residual <= rounding || ++refinements_ > most_refinements) return std::nullopt;
  return members_.front();
}

}  // namespace hullsvm
