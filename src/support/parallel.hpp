#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace hullsvm {

/// Calls task(0) to task(count - 1), on as many threads as are free.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// As parallel_for() for long tasks: they begin in order, and at most `at_once` run together. If
/// any throw, so does this, with the first one's exception.
void run_in_turn(std::size_t count, std::size_t at_once,
                 const std::function<void(std::size_t)>& task);

/// Runs `work` on another thread, and calls `watch` on this one every few milliseconds meanwhile.
void run_watched(const std::function<void()>& work, const std::function<void()>& watch);

/// Runs `work` with parallel_for limited to so many threads.
void with_threads(std::optional<int> threads, const std::function<void()>& work);

inline std::size_t chunk_count(std::size_t size, std::size_t chunk) {
  return (size + chunk - 1) / chunk;
}

/// Calls task(begin, end) on ranges of `chunk` items. The ranges do not depend on the number of
/// threads, so neither do results that are combined in their order.
template <class Task>
void parallel_chunks(std::size_t size, std::size_t chunk, const Task& task) {
  if (size > 0 && size <= chunk) return task(std::size_t{0}, size);
  parallel_for(chunk_count(size, chunk), [&](std::size_t index) {
    task(index * chunk, std::min(size, (index + 1) * chunk));
  });
}

/// The results of several tasks, in order.
template <class T>
std::vector<T> joined(std::vector<std::vector<T>> parts) {
  for (std::size_t i = 1; i < parts.size(); ++i) {
    parts[0].insert(parts[0].end(), parts[i].begin(), parts[i].end());
  }
  return std::move(parts.at(0));
}

}  // namespace hullsvm
