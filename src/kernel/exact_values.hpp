#pragma once

#include <vector>

#include "data/training_set.hpp"
#include "hullsvm/kernel.hpp"

namespace hullsvm {

/// Whether the kernel's values are fractions when the rows are.
bool has_exact_values(const Kernel& kernel);

/// The entries of such a kernel's matrix, in plain fractions. It converts every row at once.
class ExactKernel {
 public:
  ExactKernel(const TrainingSet& set, Kernel kernel);

  Rational operator()(Index a, Index b) const;

 private:
  const TrainingSet& set_;
  Kernel kernel_;
  std::vector<Terms<Rational>> rows_;
};

}  // namespace hullsvm
