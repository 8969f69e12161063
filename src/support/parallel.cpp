#include "support/parallel.hpp"

#ifndef __EMSCRIPTEN__
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <map>
#include <mutex>
#endif

namespace hullsvm {

#ifdef __EMSCRIPTEN__

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  for (std::size_t i = 0; i < count; ++i) task(i);
}

void run_in_turn(std::size_t count, std::size_t /*at_once*/,
                 const std::function<void(std::size_t)>& task) {
  parallel_for(count, task);
}

void with_threads(std::optional<int> /*threads*/, const std::function<void()>& work) { work(); }

void run_watched(const std::function<void()>& work, const std::function<void()>& /*watch*/) {
  work();
}

#else

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) {
    task(0);
  } else if (count > 1) {
    tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner());
  }
}

void run_in_turn(std::size_t count, std::size_t at_once,
                 const std::function<void(std::size_t)>& task) {
  if (at_once <= 1) {  // Starting the scheduler takes longer than a small problem does.
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::map<std::size_t, std::exception_ptr> errors;
  std::mutex guard;
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  parallel_for(std::min({count, at_once, threads}), [&](std::size_t /*lane*/) {
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        // A thread that waits within a task must not begin another on top of it.
        tbb::this_task_arena::isolate([&] { task(index); });
      } catch (...) {
        next = count;
        const std::lock_guard lock(guard);
        errors[index] = std::current_exception();
      }
    }
  });
  if (!errors.empty()) std::rethrow_exception(errors.begin()->second);
}

void with_threads(std::optional<int> threads, const std::function<void()>& work) {
  if (threads) {
    tbb::task_arena(std::min(*threads, tbb::info::default_concurrency())).execute(work);
  } else {
    work();
  }
}

void run_watched(const std::function<void()>& work, const std::function<void()>& watch) {
  // In the present arena, this thread would hold a place that it does not use.
  tbb::task_arena arena(tbb::this_task_arena::max_concurrency());
  auto done = std::async(std::launch::async, [&] { arena.execute(work); });
  while (done.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) watch();
  done.get();
}

#endif

}  // namespace hullsvm
