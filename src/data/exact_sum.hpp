#pragma once

#include <span>

#include "hullsvm/dataset.hpp"
#include "support/numeric.hpp"

namespace hullsvm {

/// The exact sum of some rows, in the columns that any of them stores. Cells are added as machine
/// integers, by exponent, which is far quicker than adding fractions.
Terms<Rational> exact_row_sum(const Dataset& data, std::span<const Index> rows);

}  // namespace hullsvm
