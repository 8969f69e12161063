#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

#include "hullsvm/matrix.hpp"

namespace hullsvm {

inline constexpr double epsilon = std::numeric_limits<double>::epsilon();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A count, for arithmetic in doubles.
constexpr double real(std::size_t count) { return static_cast<double>(count); }

/// 0, 1, ..., count - 1.
inline std::vector<Index> all_indices(std::size_t count) {
  std::vector<Index> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// Where a value stands, or would stand, among ascending indices.
inline Index position_in(const std::vector<Index>& sorted, std::size_t value) {
  return static_cast<Index>(std::lower_bound(sorted.begin(), sorted.end(), value) - sorted.begin());
}

/// A row or a column with a coefficient.
template <class Scalar>
struct Term {
  Index index = 0;
  Scalar value{};
};

template <class Scalar>
using Terms = std::vector<Term<Scalar>>;

}  // namespace hullsvm
