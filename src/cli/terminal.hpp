#pragma once

#include <string_view>

#include "cli/commands.hpp"

namespace hullsvm::cli {

/// Writes to standard output. Throws Error if that fails.
void print(std::string_view text);
/// One line on standard error, after the program's name.
void warn(std::string_view message);

/// While it lives, Ctrl-C stops the run through its callback, and a terminal shows a progress line.
class Watch {
 public:
  explicit Watch(bool quiet);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  /// The options with this watch's callback.
  TrainOptions attach(TrainOptions options);
  static bool was_interrupted();

 private:
  bool shows_progress_;
  bool has_shown_ = false;
};

/// For work that was watched.
inline Exit exit_of(bool stopped) {
  return Watch::was_interrupted() ? Exit::interrupted : stopped ? Exit::stopped : Exit::done;
}

}  // namespace hullsvm::cli
