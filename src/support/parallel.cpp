#include "support/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace hullsvm {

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

}  // namespace hullsvm
