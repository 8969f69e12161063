#pragma once

#include <optional>

#include "hullsvm/options.hpp"
#include "hullsvm/solution.hpp"
#include "support/stopwatch.hpp"

namespace hullsvm {

/// Counts a run's effort, reports its progress, and says when it must stop.
class Monitor {
 public:
  explicit Monitor(const TrainOptions& options) : options_(options) {}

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

 private:
  const TrainOptions& options_;
  Stopwatch clock_;
  double last_report_ = 0;
  std::size_t iterations_ = 0;
  std::optional<double> gap_;
  std::optional<StopReason> reason_;
};

}  // namespace hullsvm
