#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <thread>

#include "hullsvm/options.hpp"
#include "hullsvm/solution.hpp"
#include "support/stopwatch.hpp"

namespace hullsvm {

/// Counts a run's effort, reports its progress, and says when it must stop.
class Monitor {
 public:
  explicit Monitor(const TrainOptions& options)
      : options_(options), root_(*this), most_seconds_(options.max_seconds) {}
  /// For a part of the parent's run, on any thread. It counts its own iterations, and stops when
  /// the whole run does or its own time is up.
  Monitor(Monitor& parent, std::optional<double> seconds);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

  void count(std::size_t iterations = 1) { iterations_ += iterations; }
  void set_gap(double gap) { gap_ = gap; }

  /// Whether a limit is reached or the user asked to stop. Once true, it stays true.
  bool should_stop();
  /// As should_stop(), but work that follows the last permitted iteration may go on.
  bool must_hurry();

  std::optional<StopReason> stop_reason() const { return reason_; }
  std::size_t iterations() const { return iterations_; }
  std::size_t iterations_left() const;
  double seconds() const { return clock_.seconds(); }

  /// Runs parts of the work, at most `at_once` of them side by side, each with its own monitor.
  /// If any throw, so does this, with the first one's exception.
  void run_parts(std::size_t count, std::size_t at_once,
                 const std::function<void(std::size_t, Monitor&)>& part);

 private:
  bool is_root() const { return &root_ == this; }
  bool hurry_for(StopReason reason);

  const TrainOptions& options_;
  Monitor& root_;
  std::optional<double> most_seconds_;
  Stopwatch clock_;
  std::size_t iterations_ = 0;
  std::optional<double> gap_;
  std::optional<StopReason> reason_;

  // Of the whole run.
  std::thread::id caller_ = std::this_thread::get_id();
  double last_report_ = 0;
  std::size_t parts_ = 0;
  std::atomic<std::size_t> parts_done_ = 0;
  std::atomic<std::size_t> parts_iterations_ = 0;
  std::atomic<bool> is_halted_ = false;  // Set after reason_, which then stays.
};

}  // namespace hullsvm
