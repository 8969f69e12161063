#pragma once

#include <memory>
#include <vector>

#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"

namespace hullsvm::testing {

/// LIBSVM's model for the same problem, of at most two classes. The kernel's parameters must be
/// given.
class Libsvm {
 public:
  Libsvm(const Dataset& data, const TrainOptions& options, double tolerance);
  ~Libsvm();

  /// For a training row; positive for the positive class.
  double decision_value(std::size_t row) const;
  std::vector<double> decision_values() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hullsvm::testing
