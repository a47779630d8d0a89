#pragma once

#include <cstdint>
#include <functional>

namespace inarow {

/// Simulated workers, which stand in for threads so that a schedule can be measured on more cores
/// than the machine has. A search meets them only where it counts nodes and where it calls for
/// help.
class Simulation {
 public:
  /// The one in which the calling thread is running, if any.
  static inline constinit thread_local Simulation* current = nullptr;

  /// A search lets the other workers catch up after so many nodes.
  static constexpr std::uint64_t kNodesInATurn = 32;

  /// Moves the running worker's clock on, by a tick for each node or work that takes as long.
  static void charge(std::uint64_t ticks) {
    if (current != nullptr) current->spend(ticks);
  }

  /// Returns once no other worker's clock is earlier.
  virtual void let_others_run() = 0;

  /// Runs `work` on this worker and as so many tasks for others, and waits for them all.
  virtual void run_with_helpers(int helpers, const std::function<void()>& work) = 0;

  virtual int running_worker() const = 0;

 protected:
  ~Simulation() = default;

  virtual void spend(std::uint64_t ticks) = 0;
};

/// Tells a thread or a simulated worker from every other that has run a search. None is 0.
using WorkerId = std::int64_t;
WorkerId this_worker();

}  // namespace inarow
