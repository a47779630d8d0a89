#pragma once

#include <tbb/task_group.h>

#include "core/search/job.hpp"

namespace inarow {

/// Runs `work` on this thread and on up to `helpers` others, and waits for them all. Cancelling
/// `scope` ends each of them quietly; any other exception, even a Cancelled that comes from a limit
/// on nodes, cancels the scope and is passed on.
template <class Work>
void run_with_helpers(int helpers, Scope& scope, const Work& work) {
  const auto guarded = [&] {
    try {
      if (!scope.is_cancelled()) work();
    } catch (const Cancelled&) {
      if (scope.is_cancelled()) return;
      scope.cancel();
      throw;
    } catch (...) {
      scope.cancel();
      throw;
    }
  };
  if (Simulation::current != nullptr)
    return Simulation::current->run_with_helpers(helpers, guarded);
  // oneTBB's own cancellation takes a global lock and does not stop a running task. If it reached
  // this group from an outer one, it would skip the work as if that had found nothing.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::task_group group(context);
  for (int helper = 0; helper < helpers; ++helper) group.run(guarded);
  group.run_and_wait(guarded);
}

}  // namespace inarow
