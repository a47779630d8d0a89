#pragma once

#include "core/search/job.hpp"
#include "parallel/tasks.hpp"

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
  run_together(helpers, std::cref(guarded));
}

}  // namespace inarow
