#pragma once

#include <span>

#include "geometry/convex_hull.hpp"
#include "hullsvm/dataset.hpp"

namespace hullsvm {

/// A row with every column, as written.
ExactPoint exact_point(const Dataset& data, Index row);

/// The hull of some rows of data with up to three columns, in rows of the data.
Hull hull_of_rows(const Dataset& data, std::vector<Index> rows);

}  // namespace hullsvm
