#pragma once

#include <future>

#include "engine/store/busy_timeout.hpp"
#include "python/bindings.hpp"

namespace inarow::python {

/// Runs `work` on another thread, without the GIL. Only the calling thread can see Ctrl-C, so it
/// keeps watch, and passes it on by the flag that `work` is given.
template <class Work>
auto interruptibly(const Work& work) {
  std::atomic<bool> interrupt = false;
  // If no thread can be had, the work is done here, and Ctrl-C must wait for it.
  auto result = std::async(std::launch::async | std::launch::deferred, [&] {
    return with_stack(kLeastStackBytes, [&] {
      const BusyTimeout timeout({std::nullopt, &interrupt});
      return work(interrupt);
    });
  });
  const auto is_ready = [&] {
    const py::gil_scoped_release unlocked;
    if (result.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout) return false;
    result.wait();
    return true;
  };
  while (!is_ready()) {
    if (PyErr_CheckSignals() == 0) continue;
    interrupt = true;
    while (!is_ready()) {
    }
    throw py::error_already_set();
  }
  return result.get();
}

}  // namespace inarow::python
