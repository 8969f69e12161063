#pragma once

#include <optional>
#include <string>
#include <variant>

#include "hullsvm/train.hpp"

namespace hullsvm {

/// A claim about some data, with the weights that prove it.
struct Certificate {
  ReadOptions read_options;  ///< How the data is to be read.
  /// Of these, the task, kernel, margin, tube, offset, weights, scale and tolerance.
  TrainOptions definition;
  std::vector<std::string> classes;
  Status status = Status::optimal;
  /// Here a support row is named by its row number in the file.
  std::variant<Solution<double>, Solution<Rational>> claim;
  /// With more than two classes, each pair's classes, margin, status and claim.
  std::vector<Certificate> pairs{};
};

/// Throws Error if the fit proves nothing: it was stopped, or its kernel has no feature space.
Certificate certificate_of(const Dataset& data, const Fit& fit);

std::string serialize(const Certificate& certificate);
Certificate parse_certificate(std::string_view text, const std::string& name);

struct Verdict {
  bool accepted = false;
  bool exact = false;
  std::string message;  ///< What was proved, or the first condition that fails.
};

/// Checks the conditions of optimality, or the common point, using neither solver.
Verdict verify(const Certificate& certificate, const Dataset& data);

}  // namespace hullsvm
