#pragma once

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "data/training_set.hpp"
#include "hullsvm/certificate.hpp"
#include "verify/projections.hpp"

// What the checks of all tasks share.
namespace hullsvm::verifier {

using std::abs;

/// A condition that does not hold.
struct Rejection : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
void require(bool holds, fmt::format_string<Args...> otherwise, Args&&... args) {
  if (!holds) throw Rejection(fmt::format(otherwise, std::forward<Args>(args)...));
}

template <class Scalar>
inline constexpr bool is_exact = std::is_same_v<Scalar, Rational>;

/// Equal, or for doubles equal but for the rounding of a sum whose terms add up to `size`.
template <class Scalar>
bool is_near(const Scalar& a, const std::type_identity_t<Scalar>& b, double size = 0) {
  if constexpr (is_exact<Scalar>) {
    return a == b;
  } else {
    return abs(a - b) <= 1e-8 * std::max(abs(a), abs(b)) + 1e-13 * size;
  }
}

template <class Scalar>
double size_of(const Scalar& value) {
  return is_exact<Scalar> ? 0 : abs(to_double(value));
}

/// A vector of the claim, in the columns of the set; it must be 0 in all others.
template <class Scalar>
std::vector<Scalar> in_set_columns(const TrainingSet& set, const Solution<Scalar>& claim,
                                   const std::vector<Scalar>& claimed) {
  const auto& listed = claim.columns;
  require(claimed.size() == (listed.empty() ? set.data().features.columns() : listed.size()),
          "a vector has the wrong number of columns");
  std::vector<Scalar> values(set.rows().columns());
  std::size_t next = 0;
  for (std::size_t k = 0; k < claimed.size(); ++k) {
    const std::size_t column = listed.empty() ? k : listed[k];
    if (next < values.size() && set.source_column(next) == column) {
      values[next++] = claimed[k];
    } else {
      require(claimed[k] == 0, "a vector is not 0 in an empty column");
    }
  }
  return values;
}

/// f(x) at every row, and |w|^2.
template <class Scalar>
struct Function {
  std::vector<Projection<Scalar>> values;
  Projection<Scalar> norm_squared;
};

/// The function with these coefficients and the claim's b. With the linear kernel, it must have the
/// claim's w.
template <class Scalar>
Function<Scalar> evaluate_claim(const TrainingSet& set, const Kernel& kernel,
                                const Solution<Scalar>& claim, const Terms<Scalar>& coefficients);

/// Each returns what it proved, or throws a Rejection.
template <class Scalar>
std::string check_classifier(const Certificate& certificate, const TrainingSet& set);
/// The set has each row once.
template <class Scalar>
std::string check_regression(const Certificate& certificate, const TrainingSet& set);

}  // namespace hullsvm::verifier
