#pragma once

#include <vector>

#include "hullsvm/matrix.hpp"

namespace hullsvm {

/// For each row, the first row whose cells are the same doubles.
std::vector<Index> first_copies(const Matrix& x);

}  // namespace hullsvm
