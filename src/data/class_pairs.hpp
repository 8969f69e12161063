#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "hullsvm/matrix.hpp"

namespace hullsvm {

/// The negative class, then the positive one.
using ClassPair = std::array<Index, 2>;

inline std::size_t pair_count(std::size_t classes) { return classes * (classes - 1) / 2; }

/// In the order of a model's functions.
inline std::vector<ClassPair> class_pairs(std::size_t classes) {
  std::vector<ClassPair> pairs;
  for (Index negative = 0; negative < classes; ++negative) {
    for (Index positive = negative + 1; positive < classes; ++positive) {
      pairs.push_back({negative, positive});
    }
  }
  return pairs;
}

/// The rows of both classes, in order.
inline std::vector<Index> rows_of_pair(const std::vector<std::vector<Index>>& members,
                                       ClassPair pair) {
  const auto& first = members[pair[0]];
  const auto& second = members[pair[1]];
  std::vector<Index> rows(first.size() + second.size());
  std::merge(first.begin(), first.end(), second.begin(), second.end(), rows.begin());
  return rows;
}

}  // namespace hullsvm
