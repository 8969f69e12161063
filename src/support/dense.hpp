#pragma once

#include <cstddef>

// Eigen chooses its instructions when it is compiled, which for a portable build means the oldest.
// The two matrix steps that training waits for choose theirs at run time here.
namespace hullsvm::dense {

/// The rows of a matrix, a fixed distance apart.
template <class T>
struct Lines {
  T* first = nullptr;
  std::size_t stride = 0;

  T* operator[](std::size_t row) const { return first + row * stride; }
};

/// Adds the lower triangle of a b' to `out`. Both have `size` rows of `length` entries.
void add_lower_products(Lines<double> out, Lines<const double> a, Lines<const double> b,
                        std::size_t size, std::size_t length);

/// Replaces a lower triangle by its Cholesky factor; false if it is not positive definite.
bool cholesky(Lines<double> matrix, std::size_t size);

}  // namespace hullsvm::dense
