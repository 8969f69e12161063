#include "support/dense.hpp"

#include <algorithm>
#include <cmath>

#include "support/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "support/dense.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// NOLINTBEGIN(*-avoid-c-arrays): std::array drops the attributes of vector types.
HWY_BEFORE_NAMESPACE();
namespace hullsvm::dense::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t side = lanes >= 8 ? 4 : 3;

/// out[i][j] += sign * (row i of a) . (row j of b), for a square of rows from (top, left) on. Rows
/// past `size` and entries above the diagonal are left out.
HWY_INLINE void add_square(Lines<double> out, Lines<const double> a, Lines<const double> b,
                           std::size_t top, std::size_t left, std::size_t size, std::size_t length,
                           double sign) {
  const double* first[side];
  const double* second[side];
  hn::Vec<decltype(tag)> sums[side][side];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < side; ++i) {
    first[i] = a[std::min(top + i, size - 1)];
    second[i] = b[std::min(left + i, size - 1)];
#pragma GCC unroll 4
    for (std::size_t j = 0; j < side; ++j) sums[i][j] = hn::Zero(tag);
  }
  const auto add_vectors = [&](std::size_t k, auto keep) HWY_ATTR {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < side; ++i) {
      const auto value = keep(hn::LoadU(tag, first[i] + k));
#pragma GCC unroll 4
      for (std::size_t j = 0; j < side; ++j) {
        sums[i][j] = hn::MulAdd(value, hn::LoadU(tag, second[j] + k), sums[i][j]);
      }
    }
  };
  std::size_t done = 0;
  for (; done + lanes <= length; done += lanes) {
    add_vectors(done, [](auto v) HWY_ATTR { return v; });
  }
  if (done > 0 && done < length) {
    const auto counted = hn::FirstN(tag, done + lanes - length);
    add_vectors(length - lanes, [&](auto v) HWY_ATTR { return hn::IfThenZeroElse(counted, v); });
    done = length;
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < side; ++i) {
#pragma GCC unroll 4
    for (std::size_t j = 0; j < side; ++j) {
      if (top + i >= size || left + j > top + i) continue;
      double sum = hn::GetLane(hn::SumOfLanes(tag, sums[i][j]));
      for (std::size_t k = done; k < length; ++k) sum += first[i][k] * second[j][k];
      out[top + i][left + j] += sign * sum;
    }
  }
}

void add_lower_products(Lines<double> out, Lines<const double> a, Lines<const double> b,
                        std::size_t size, std::size_t length) {
  for (std::size_t top = 0; top < size; top += side) {
    for (std::size_t left = 0; left <= top; left += side) {
      add_square(out, a, b, top, left, size, length, 1);
    }
  }
}

bool cholesky(Lines<double> matrix, std::size_t size) {
  const Lines<const double> known{matrix.first, matrix.stride};
  for (std::size_t left = 0; left < size; left += side) {
    for (std::size_t top = left; top < size; top += side) {
      add_square(matrix, known, known, top, left, size, left, -1);
    }
    for (std::size_t j = left; j < std::min(size, left + side); ++j) {
      double inverse = 1;
      for (std::size_t i = j; i < size; ++i) {
        double value = matrix[i][j];
        for (std::size_t k = left; k < j; ++k) value -= matrix[i][k] * matrix[j][k];
        if (i == j) {
          if (!(value > 0)) return false;
          inverse = 1 / std::sqrt(value);
        }
        matrix[i][j] = value * inverse;
      }
    }
  }
  return true;
}

}  // namespace hullsvm::dense::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
// NOLINTEND(*-avoid-c-arrays)

#if HWY_ONCE
namespace hullsvm::dense {

HWY_EXPORT(add_lower_products);
HWY_EXPORT(cholesky);

void add_lower_products(Lines<double> out, Lines<const double> a, Lines<const double> b,
                        std::size_t size, std::size_t length) {
  HWY_DYNAMIC_DISPATCH(add_lower_products)(out, a, b, size, length);
}

bool cholesky(Lines<double> matrix, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(cholesky)(matrix, size);
}

}  // namespace hullsvm::dense
#endif
