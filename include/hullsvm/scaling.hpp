#pragma once

#include <vector>

namespace hullsvm {

/// Maps each column's `low` to -1 and its `high` to 1. Later columns stay as they are.
struct Scaling {
  std::vector<double> low;
  std::vector<double> high;
  /// If false, columns are stretched but not moved. That keeps sparse rows sparse, and changes
  /// no decision of the linear or the RBF kernel.
  bool centred = true;

  bool operator==(const Scaling&) const = default;
};

}  // namespace hullsvm
