#include "cli/terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "support/fail.hpp"
#include "support/text.hpp"

namespace hullsvm::cli {
namespace {

std::atomic<bool> interrupted = false;

void on_interrupt(int /*signal*/) { interrupted = true; }

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail("cannot write to standard output: {}.", std::strerror(errno));
  }
}

void warn(std::string_view message) {
  std::fputs(fmt::format("hullsvm: {}\n", printable(message)).c_str(), stderr);
}

Watch::Watch(bool quiet) : shows_progress_(!quiet && isatty(STDERR_FILENO) != 0) {
  std::signal(SIGINT, on_interrupt);
}

Watch::~Watch() {
  std::signal(SIGINT, SIG_DFL);
  if (has_shown_) std::fputs("\r\033[K", stderr);
}

TrainOptions Watch::attach(TrainOptions options) {
  options.on_progress = [this](const Progress& progress) {
    constexpr double noticeable_seconds = 0.3;
    if (shows_progress_ && progress.seconds > noticeable_seconds) {
      has_shown_ = true;
      fmt::print(stderr, "\r\033[K{:.1f} s, {}{}{}", progress.seconds,
                 progress.parts > 1
                     ? fmt::format("{} of {} parts done, ", progress.parts_done, progress.parts)
                     : "",
                 count_of(progress.iterations, "iteration"),
                 progress.gap ? fmt::format(", gap {:.1e}", *progress.gap) : "");
    }
    return !interrupted;
  };
  return options;
}

bool Watch::was_interrupted() { return interrupted; }

}  // namespace hullsvm::cli
