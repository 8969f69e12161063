#pragma once

#include <optional>
#include <vector>

#include "hullsvm/dataset.hpp"
#include "hullsvm/options.hpp"
#include "hullsvm/solution.hpp"

namespace hullsvm {

/// A value of mu at which some row's part changes. Between two of them p - q is linear in mu.
struct Breakpoint {
  Rational mu;
  Rational nu;
  std::optional<Rational> c;  ///< Empty where the hulls meet.
  Rational distance_squared;
  std::vector<Rational> z;  ///< p - q, for the linear kernel; in scaled units under scaling.

  /// As mu grows past this value, these rows of the data gain their first weight, lose their last,
  /// reach their cap, and fall below it. At the first breakpoint every row with weight enters.
  std::vector<Index> enter, leave, capped, uncapped;
};

struct MuPath {
  std::vector<std::string> classes;
  std::vector<Breakpoint> breakpoints;
  /// The smallest mu at which the reduced hulls meet. The path ends there.
  std::optional<Rational> first_contact;
  std::optional<StopReason> stop_reason;  ///< Set if the path is incomplete.

  /// p - q at any mu that the path covers.
  std::vector<Rational> z_at(const Rational& mu) const;
};

/// The exact path of the nearest pair, from the smallest allowed mu up to first contact or to the
/// hard margin. Of the options, the kernel, the scale, the class weights and the limits apply.
MuPath path(const Dataset& data, const TrainOptions& options = {});

/// The smallest mu at which the reduced hulls meet; empty if the classes are separable. Throws
/// Error if a limit in the options stops the search.
std::optional<Rational> first_contact(const Dataset& data, const TrainOptions& options = {});

}  // namespace hullsvm
