#pragma once

#include "nearest/feature/core_matrix.hpp"
#include "nearest/feature/row_cache.hpp"

namespace hullsvm {

/// What a series of fits to the same rows with the same kernel have in common. Such fits are only
/// scored, so they are not checked in double while the error of floats is small.
struct Trials {
  std::optional<FeatureSpace> space;
  std::vector<Index> first_copies;
  std::shared_ptr<RowCache> cache;
  CoreMatrix core_matrix;
};

}  // namespace hullsvm
