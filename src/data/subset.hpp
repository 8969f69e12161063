#pragma once

#include <span>
#include <vector>

#include "hullsvm/dataset.hpp"

namespace hullsvm {

/// Some rows, with their row numbers and their cells as written.
Dataset subset(const Dataset& data, std::span<const Index> rows);

/// The rows of positive weight in each class.
std::vector<std::vector<Index>> rows_by_class(const Dataset& data);

bool equal_as_written(const Dataset& data, Index a, Index b);

}  // namespace hullsvm
