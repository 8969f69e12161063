#pragma once

#include <unordered_map>

#include "data/training_set.hpp"

namespace hullsvm {

/// A row as whole numbers over one denominator.
struct WholeRow {
  Terms<Integer> cells;
  Integer scale = 1;
};

/// The dot product of two rows, times both scales.
Integer dot(const WholeRow& a, const WholeRow& b);

/// Converts rows as they are needed, and keeps them.
class WholeRows {
 public:
  explicit WholeRows(const TrainingSet& set) : set_(set) {}

  const WholeRow& operator[](Index row);

 private:
  const TrainingSet& set_;
  std::unordered_map<Index, WholeRow> rows_;
};

}  // namespace hullsvm
