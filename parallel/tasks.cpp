#include "parallel/tasks.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

namespace inarow {

void run_together(int helpers, const std::function<void()>& work) {
  // oneTBB's own cancellation takes a global lock and does not stop a running task. If it reached
  // this group from an outer one, it would skip the work as if that had found nothing.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::task_group group(context);
  for (int helper = 0; helper < helpers; ++helper) group.run([&work] { work(); });
  group.run_and_wait(work);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work);
}

}  // namespace inarow
