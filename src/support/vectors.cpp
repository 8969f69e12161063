#include "support/vectors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "support/vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hullsvm::vectors::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

HWY_INLINE double inline_dot(const double* a, const double* b, std::size_t size) {
  double sum = 0;
  std::size_t i = 0;
  if (size >= lanes) {
    auto even = hn::Zero(tag);
    auto odd = hn::Zero(tag);
    for (; i + 2 * lanes <= size; i += 2 * lanes) {
      even = hn::MulAdd(hn::LoadU(tag, a + i), hn::LoadU(tag, b + i), even);
      odd = hn::MulAdd(hn::LoadU(tag, a + i + lanes), hn::LoadU(tag, b + i + lanes), odd);
    }
    if (i + lanes <= size) {
      even = hn::MulAdd(hn::LoadU(tag, a + i), hn::LoadU(tag, b + i), even);
      i += lanes;
    }
    if (i < size) {  // The last vector overlaps the one before; lanes counted already are zeroed.
      const std::size_t last = size - lanes;
      const auto tail = hn::IfThenZeroElse(hn::FirstN(tag, i - last), hn::LoadU(tag, a + last));
      odd = hn::MulAdd(tail, hn::LoadU(tag, b + last), odd);
    }
    return hn::GetLane(hn::SumOfLanes(tag, hn::Add(even, odd)));
  }
  for (; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

double dot(const double* a, const double* b, std::size_t size) { return inline_dot(a, b, size); }

double squared_distance(const double* a, const double* b, std::size_t size) {
  auto sums = hn::Zero(tag);
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) {
    const auto difference = hn::Sub(hn::LoadU(tag, a + i), hn::LoadU(tag, b + i));
    sums = hn::MulAdd(difference, difference, sums);
  }
  double sum = hn::GetLane(hn::SumOfLanes(tag, sums));
  for (; i < size; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

// The compiler vectorises the plain loops below for each target.

void add_doubles(double* HWY_RESTRICT y, double factor, const double* x, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) y[i] += factor * x[i];
}

void add_floats(double* HWY_RESTRICT y, double factor, const float* x, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) y[i] += factor * static_cast<double>(x[i]);
}

void rotate(double* HWY_RESTRICT a, double* HWY_RESTRICT b, double cosine, double sine,
            std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    const double first = a[i];
    a[i] = cosine * first + sine * b[i];
    b[i] = cosine * b[i] - sine * first;
  }
}

template <std::size_t Columns>
void project_narrow(const double* rows, std::size_t count, const double* w,
                    double* HWY_RESTRICT out) {
  for (std::size_t i = 0; i < count; ++i) {
    double sum = rows[i * Columns] * w[0];
    for (std::size_t j = 1; j < Columns; ++j) sum += rows[i * Columns + j] * w[j];
    out[i] = sum;
  }
}

void project(const double* rows, std::size_t count, std::span<const double> w, double* out) {
  constexpr std::array narrow = {project_narrow<1>, project_narrow<2>, project_narrow<3>,
                                 project_narrow<4>};
  if (!w.empty() && w.size() <= narrow.size()) {
    return narrow[w.size() - 1](rows, count, w.data(), out);
  }
  for (std::size_t i = 0; i < count; ++i) {
    out[i] = inline_dot(rows + i * w.size(), w.data(), w.size());
  }
}

bool violations(double* HWY_RESTRICT values, const std::int8_t* signs, const std::int8_t* freedom,
                std::array<double, 2> levels, double floor, std::size_t size) {
  const auto widen = [](const std::int8_t* bytes) HWY_ATTR {
    constexpr hn::Rebind<std::int32_t, decltype(tag)> words;
    return hn::PromoteTo(
        tag, hn::PromoteTo(words, hn::LoadU(hn::Rebind<std::int8_t, decltype(tag)>(), bytes)));
  };
  auto all_below = hn::FirstN(tag, lanes);
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) {
    const auto level = hn::IfThenElse(hn::Gt(widen(signs + i), hn::Zero(tag)),
                                      hn::Set(tag, levels[1]), hn::Set(tag, levels[0]));
    const auto violation = hn::Mul(widen(freedom + i), hn::Sub(level, hn::LoadU(tag, values + i)));
    hn::StoreU(violation, tag, values + i);
    all_below = hn::And(all_below, hn::Le(violation, hn::Set(tag, floor)));
  }
  bool any = !hn::AllTrue(tag, all_below);
  for (; i < size; ++i) {
    values[i] = freedom[i] * (levels[signs[i] > 0 ? 1 : 0] - values[i]);
    any = any || !(values[i] <= floor);
  }
  return any;
}

std::array<double, 2> ramp_response(const double* height, const double* steepness,
                                    const double* change, const double* lower, const double* upper,
                                    double length, std::size_t size) {
  std::array<double, 2> total{};
  const auto add_range = [&](auto d, std::size_t begin, std::size_t end) HWY_ATTR {
    auto rise = hn::Zero(d);
    auto bend = hn::Zero(d);
    for (std::size_t i = begin; i < end; i += hn::Lanes(d)) {
      const auto low = hn::LoadU(d, lower + i);
      const auto high = hn::LoadU(d, upper + i);
      const auto along = hn::LoadU(d, change + i);
      const auto rate = hn::Mul(hn::LoadU(d, steepness + i), along);
      const auto before = hn::LoadU(d, height + i);
      const auto after = hn::MulAdd(rate, hn::Set(d, length), before);
      const auto clamped = hn::Clamp(after, low, high);
      rise = hn::MulAdd(along, hn::Sub(clamped, hn::Clamp(before, low, high)), rise);
      bend = hn::MulAdd(along, hn::IfThenElseZero(hn::Eq(clamped, after), rate), bend);
    }
    total[0] += hn::GetLane(hn::SumOfLanes(d, rise));
    total[1] += hn::GetLane(hn::SumOfLanes(d, bend));
  };
  add_range(tag, 0, size - size % lanes);
  add_range(hn::CappedTag<double, 1>(), size - size % lanes, size);
  return total;
}

void raise_to_magnitudes(const double* rows, std::size_t count, std::span<double> largest) {
  // Narrow rows are taken several at a time, as one long row.
  constexpr std::size_t long_row = 64;
  const std::size_t columns = largest.size();
  const std::size_t width = columns * (columns < long_row && count >= long_row ? 16 : 1);
  std::vector<double> found(width);
  for (std::size_t first = 0; first < count * columns; first += width) {
    const double* cells = rows + first;
    const std::size_t size = std::min(width, count * columns - first);
    std::size_t j = 0;
    for (; j + lanes <= size; j += lanes) {
      const auto magnitude = hn::Abs(hn::LoadU(tag, cells + j));
      hn::StoreU(hn::Max(magnitude, hn::LoadU(tag, &found[j])), tag, &found[j]);
    }
    for (; j < size; ++j) found[j] = std::max(found[j], std::abs(cells[j]));
  }
  for (std::size_t first = 0; first < width; first += columns) {
    for (std::size_t j = 0; j < columns; ++j) largest[j] = std::max(largest[j], found[first + j]);
  }
}

}  // namespace hullsvm::vectors::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hullsvm::vectors {

HWY_EXPORT(dot);
HWY_EXPORT(squared_distance);
HWY_EXPORT(add_doubles);
HWY_EXPORT(add_floats);
HWY_EXPORT(rotate);
HWY_EXPORT(project);
HWY_EXPORT(ramp_response);
HWY_EXPORT(violations);
HWY_EXPORT(raise_to_magnitudes);

double long_dot(const double* a, const double* b, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(dot)(a, b, size);
}

double squared_distance(const double* a, const double* b, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(squared_distance)(a, b, size);
}

void add_long(double* y, double factor, const double* x, std::size_t size) {
  HWY_DYNAMIC_DISPATCH(add_doubles)(y, factor, x, size);
}

void add_scaled(double* y, double factor, const float* x, std::size_t size) {
  HWY_DYNAMIC_DISPATCH(add_floats)(y, factor, x, size);
}

void rotate(double* a, double* b, double cosine, double sine, std::size_t size) {
  HWY_DYNAMIC_DISPATCH(rotate)(a, b, cosine, sine, size);
}

void project(const double* rows, std::size_t count, std::span<const double> w, double* out) {
  HWY_DYNAMIC_DISPATCH(project)(rows, count, w, out);
}

std::array<double, 2> ramp_response(const double* height, const double* steepness,
                                    const double* change, const double* lower, const double* upper,
                                    double length, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(ramp_response)(height, steepness, change, lower, upper, length, size);
}

bool violations(double* values, const std::int8_t* signs, const std::int8_t* freedom,
                std::array<double, 2> levels, double floor, std::size_t size) {
  return HWY_DYNAMIC_DISPATCH(violations)(values, signs, freedom, levels, floor, size);
}

void raise_to_magnitudes(const double* rows, std::size_t count, std::span<double> largest) {
  HWY_DYNAMIC_DISPATCH(raise_to_magnitudes)(rows, count, largest);
}

}  // namespace hullsvm::vectors
#endif
