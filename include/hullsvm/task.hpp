#pragma once

namespace hullsvm {

enum class Task {
  classify,   ///< Two classes, or more by one against one.
  regress,    ///< A function that keeps the rows' targets within a tube.
  one_class,  ///< A region that holds most of the rows.
};

/// Who wins when classes have as many votes.
enum class Ties {
  by_values,  ///< The one whose decision values have the larger sum.
  by_order,   ///< The first, as in LIBSVM. A value of 0 is then a vote for the positive class.
};

}  // namespace hullsvm
