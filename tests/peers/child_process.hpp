#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <stdexcept>

namespace hullsvm::testing {

/// CGAL's solver can cycle and cannot be stopped, so it runs in a process that can. `measure`
/// returns its seconds, or nothing if its answer is wrong. The result is empty after `limit`
/// seconds.
template <class Measure>
std::optional<double> within_seconds(unsigned limit, const Measure& measure) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
  if (fork() == 0) {
    alarm(limit);
    const std::optional<double> seconds = measure();
    _exit(seconds && write(ends[1], &*seconds, sizeof *seconds) > 0 ? 0 : 1);
  }
  close(ends[1]);
  double seconds = 0;
  const bool answered = read(ends[0], &seconds, sizeof seconds) > 0;
  close(ends[0]);
  int status = 0;
  wait(&status);
  if (WIFEXITED(status) && !answered) throw std::runtime_error("the answers differ");
  return answered ? std::optional(seconds) : std::nullopt;
}

}  // namespace hullsvm::testing
