#pragma once

#include <stdexcept>

namespace hullsvm {

/// Bad input or bad usage. The message is written for the user and says what to change.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hullsvm
