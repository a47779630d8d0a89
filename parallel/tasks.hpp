#pragma once

#include <cstddef>
#include <functional>

// Work that may run side by side, on the threads of the caller's Workers. Each call waits for all
// that it starts, and passes an exception on.
namespace inarow {

/// Calls `work` on this thread, and `helpers` more times on any.
void run_together(int helpers, const std::function<void()>& work);

/// Calls `work` with each index below `count`.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace inarow
