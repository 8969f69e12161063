#include "exact/linear_space.hpp"

#include <cmath>

#include "data/row_algebra.hpp"
#include "support/integers.hpp"

namespace hullsvm {

void LinearSpace::add_to_anchor(std::span<const Index> rows, const Rational& factor) {
  std::vector<Rational>& anchor = anchor_[side_of(set_.signs()[rows.front()])];
  anchor.resize(set_.rows().columns());
  for (const auto& [column, value] : set_.exact_sum(rows)) anchor[column] += factor * value;
}

Rational LinearSpace::anchor_projection(Index row) {
  Rational sum;
  for (const auto& anchor : anchor_) {
    if (anchor.empty()) continue;
    for (const auto& [column, value] : rows_[row].cells) sum += anchor[column] * value;
  }
  return sum == 0 ? sum : sum / rows_[row].scale;
}

void LinearSpace::set_loose_part(const Weights& terms) {
  Integer weights_below = 1;
  Integer rows_below = 1;
  for (const auto& [row, weight] : terms) {
    include_denominator(weights_below, weight);
    rows_below = lcm(rows_below, rows_[row].scale);
  }
  denominator_ = weights_below * rows_below;
  for (const auto& anchor : anchor_) {
    for (const Rational& value : anchor) include_denominator(denominator_, value);
  }

  const std::size_t columns = set_.rows().columns();
  for (std::size_t side = 0; side < 2; ++side) {
    sums_[side].resize(columns);
    for (std::size_t j = 0; j < columns; ++j) {
      sums_[side][j] =
          anchor_[side].empty() ? 0 : times_denominator(anchor_[side][j], denominator_);
    }
  }
  for (const auto& [row, weight] : terms) {
    Integer factor = times_denominator(weight, denominator_);
    divide_exactly(factor, factor, rows_[row].scale);
    auto& sum = sums_[side_of(set_.signs()[row])];
    for (const auto& [column, value] : rows_[row].cells) add_product(sum[column], factor, value);
  }
  z_.resize(columns);
  for (std::size_t j = 0; j < columns; ++j) add(z_[j], sums_[0][j], sums_[1][j]);
}

Rational LinearSpace::projection(Index row) {
  Integer sum;
  for (const auto& [column, value] : rows_[row].cells) add_product(sum, z_[column], value);
  return ratio(std::move(sum), denominator_ * rows_[row].scale);
}

double LinearSpace::prepare_estimates() {
  constexpr double underflow = std::numeric_limits<double>::min();
  const double relative = real(z_.size() + 8) * epsilon;
  rounded_z_.resize(z_.size());
  double error = 0;
  for (std::size_t j = 0; j < z_.size(); ++j) {
    rounded_z_[j] = to_double(z_[j], denominator_);
    const double magnitude = set_.magnitudes()[j];
    error += std::abs(rounded_z_[j]) * (relative * magnitude + 2 * set_.rounding(j)) +
             underflow * (1 + magnitude);
  }
  return error;
}

void LinearSpace::estimate(std::size_t begin, std::size_t end, double* out) const {
  project_range(set_.rows(), rounded_z_, begin, end, out);
}

std::array<Rational, 2> LinearSpace::class_products() {
  std::array<Rational, 2> products;
  for (std::size_t side = 0; side < 2; ++side) {
    Integer sum;
    for (std::size_t j = 0; j < z_.size(); ++j) add_product(sum, z_[j], sums_[side][j]);
    products[side] = ratio(std::move(sum), denominator_ * denominator_);
  }
  return products;
}

std::array<std::vector<Rational>, 2> LinearSpace::class_sums() {
  return {fractions_of(sums_[0]), fractions_of(sums_[1])};
}

std::vector<Rational> LinearSpace::fractions_of(const std::vector<Integer>& numerators) const {
  std::vector<Rational> values;
  values.reserve(numerators.size());
  for (const Integer& value : numerators) values.push_back(ratio(value, denominator_));
  return values;
}

}  // namespace hullsvm
