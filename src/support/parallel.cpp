#include "support/parallel.hpp"

#ifndef __EMSCRIPTEN__
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

namespace hullsvm {

#ifdef __EMSCRIPTEN__

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  for (std::size_t i = 0; i < count; ++i) task(i);
}

void with_threads(std::optional<int> /*threads*/, const std::function<void()>& work) { work(); }

#else

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) {
    task(0);
  } else if (count > 1) {
    tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner());
  }
}

void with_threads(std::optional<int> threads, const std::function<void()>& work) {
  if (threads) {
    tbb::task_arena(std::min(*threads, tbb::info::default_concurrency())).execute(work);
  } else {
    work();
  }
}

#endif

}  // namespace hullsvm
