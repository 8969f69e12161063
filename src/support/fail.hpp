#pragma once

#include <fmt/format.h>

#include <utility>

#include "hullsvm/error.hpp"

namespace hullsvm {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace hullsvm
