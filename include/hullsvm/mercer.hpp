#pragma once

#include <optional>
#include <vector>

#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"

namespace hullsvm {

/// Whether a kernel matrix is positive semidefinite.
struct MercerResult {
  enum class Grounds { theorem, exact, floating_point };
  struct Entry {
    Index row = 0;
    Integer value;
  };

  Kernel kernel;  ///< With its defaults filled in.
  bool is_semidefinite = false;
  Grounds grounds = Grounds::floating_point;
  std::optional<double> smallest_eigenvalue;  ///< In doubles, if there are few enough rows.

  /// If it is not: the entries, other than 0, of a vector v with v'Kv < 0, and that value.
  std::vector<Entry> witness;
  Rational quadratic_form;
};

/// Labels and row weights play no part. Of the options, the kernel, the scale and the limits apply.
MercerResult check_mercer(const Dataset& data, const TrainOptions& options);

}  // namespace hullsvm
