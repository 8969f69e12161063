#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Dense loops on the widest vector instructions that the processor has.
namespace hullsvm::vectors {

/// Below this length, a plain loop ends before a call would have begun.
inline constexpr std::size_t short_length = 8;

double long_dot(const double* a, const double* b, std::size_t size);
inline double dot(const double* a, const double* b, std::size_t size) {
  if (size >= short_length) return long_dot(a, b, size);
  double sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

double squared_distance(const double* a, const double* b, std::size_t size);

/// y += factor * x
void add_long(double* y, double factor, const double* x, std::size_t size);
inline void add_scaled(double* y, double factor, const double* x, std::size_t size) {
  if (size >= short_length) return add_long(y, factor, x, size);
  for (std::size_t i = 0; i < size; ++i) y[i] += factor * x[i];
}
void add_scaled(double* y, double factor, const float* x, std::size_t size);

/// (a, b) = (cosine a + sine b, cosine b - sine a)
void rotate(double* a, double* b, double cosine, double sine, std::size_t size);

/// out[i] = the dot product of w with the i-th of `count` rows that follow one another.
void project(const double* rows, std::size_t count, std::span<const double> w, double* out);

/// Replaces each value by freedom * (level - value), with the second level for a positive sign
/// and the first for a negative one. Tells whether any result is not at most `floor`.
bool violations(double* values, const std::int8_t* signs, const std::int8_t* freedom,
                std::array<double, 2> levels, double floor, std::size_t size);

/// With f(t) = clamp(height + t * steepness * change, lower, upper): the sum of
/// change * (f(length) - f(0)), and its derivative.
std::array<double, 2> ramp_response(const double* height, const double* steepness,
                                    const double* change, const double* lower, const double* upper,
                                    double length, std::size_t size);

/// Raises largest[j] to the largest absolute value in column j of `count` rows.
void raise_to_magnitudes(const double* rows, std::size_t count, std::span<double> largest);

}  // namespace hullsvm::vectors
