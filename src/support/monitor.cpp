#include "support/monitor.hpp"

#include <algorithm>
#include <limits>

namespace hullsvm {

bool Monitor::should_stop() {
  if (!must_hurry() && iterations_left() == 0) reason_ = StopReason::iteration_limit;
  return reason_.has_value();
}

bool Monitor::must_hurry() {
  constexpr double report_interval = 0.05;
  if (reason_ == StopReason::time_limit || reason_ == StopReason::interrupted) return true;
  if (!options_.max_seconds && !options_.on_progress) return false;
  const double now = seconds();
  if (options_.max_seconds && now >= *options_.max_seconds) {
    reason_ = StopReason::time_limit;
    return true;
  }
  if (!options_.on_progress || now < last_report_ + report_interval) return false;
  last_report_ = now;
  if (options_.on_progress({iterations_, now, gap_})) return false;
  reason_ = StopReason::interrupted;
  return true;
}

std::size_t Monitor::iterations_left() const {
  const std::size_t most =
      options_.max_iterations.value_or(std::numeric_limits<std::size_t>::max());
  return most - std::min(most, iterations_);
}

}  // namespace hullsvm
