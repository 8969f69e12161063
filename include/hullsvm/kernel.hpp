#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "hullsvm/matrix.hpp"
#include "hullsvm/number.hpp"

namespace hullsvm {

struct Linear {};

/// (gamma x.x' + coef0)^degree
struct Polynomial {
  Number gamma = 1.0;
  Number coef0 = 1.0;
  int degree = 2;
};

/// exp(-gamma |x - x'|^2)
struct Rbf {
  std::optional<Number> gamma{};  ///< Default: 1 / the sum of the column variances.
};

/// tanh(gamma x.x' + coef0)
struct Sigmoid {
  std::optional<double> gamma{};  ///< Default: as for Rbf.
  double coef0 = 0;
};

/// Each row holds its kernel values with the training rows, in their order.
struct Precomputed {};

/// Any symmetric function of two rows. It is called from several threads at once.
struct CustomKernel {
  std::function<double(RowView, RowView)> function;
};

using Kernel = std::variant<Linear, Polynomial, Rbf, Sigmoid, Precomputed, CustomKernel>;

inline bool is_linear(const Kernel& kernel) { return std::holds_alternative<Linear>(kernel); }

}  // namespace hullsvm
