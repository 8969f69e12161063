#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace hullsvm::testing {

/// The median time of a call, over as many as fit in about `budget` seconds.
template <class Call>
double median_seconds(const Call& call, double budget = 0.5) {
  std::vector<double> times;
  for (double spent = 0; spent < budget; spent += times.back()) {
    const auto start = std::chrono::steady_clock::now();
    call();
    times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times[(times.size() - 1) / 2];
}

}  // namespace hullsvm::testing
