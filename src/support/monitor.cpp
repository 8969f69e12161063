#include "support/monitor.hpp"

#include <algorithm>
#include <limits>

#include "support/parallel.hpp"

namespace hullsvm {

Monitor::Monitor(Monitor& parent, std::optional<double> seconds)
    : options_(parent.options_), root_(parent.root_), most_seconds_(seconds) {
  if (parent.is_root() || !parent.most_seconds_) return;
  const double left = *parent.most_seconds_ - parent.seconds();
  most_seconds_ = std::min(left, seconds.value_or(left));
}

Monitor::~Monitor() {
  if (!is_root()) root_.parts_iterations_ += iterations_;
}

bool Monitor::should_stop() {
  if (!must_hurry() && iterations_left() == 0) reason_ = StopReason::iteration_limit;
  return reason_.has_value();
}

bool Monitor::hurry_for(StopReason reason) {
  reason_ = reason;
  is_halted_ = true;
  return true;
}

bool Monitor::must_hurry() {
  constexpr double report_interval = 0.05;
  if (is_halted_) return true;
  if (most_seconds_ && seconds() >= *most_seconds_) return hurry_for(StopReason::time_limit);
  if (!is_root()) {
    if (std::this_thread::get_id() == root_.caller_) root_.must_hurry();
    return root_.is_halted_ && hurry_for(*root_.reason_);
  }
  if (!options_.on_progress || seconds() < last_report_ + report_interval) return false;
  last_report_ = seconds();
  const Progress progress{iterations_ + parts_iterations_, last_report_, gap_, parts_done_, parts_};
  return !options_.on_progress(progress) && hurry_for(StopReason::interrupted);
}

std::size_t Monitor::iterations_left() const {
  const std::size_t most =
      options_.max_iterations.value_or(std::numeric_limits<std::size_t>::max());
  return most - std::min(most, iterations_);
}

void Monitor::run_parts(std::size_t count, std::size_t at_once,
                        const std::function<void(std::size_t, Monitor&)>& part) {
  const auto run_all = [&] {
    run_in_turn(count, at_once, [&](std::size_t index) {
      Monitor own(*this, std::nullopt);
      part(index, own);
      if (is_root()) ++parts_done_;
    });
  };
  if (!is_root()) return run_all();
  parts_ = count;
  parts_done_ = 0;
  gap_.reset();
  const bool needs_watching = at_once > 1 && (options_.on_progress || most_seconds_);
  if (must_hurry() || !needs_watching) return run_all();
  // Only this thread may call back, and among the workers it could be idle when it should.
  run_watched(run_all, [&] {
    try {
      must_hurry();
    } catch (...) {
      hurry_for(StopReason::interrupted);
      throw;
    }
  });
}

}  // namespace hullsvm
