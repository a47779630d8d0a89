#pragma once

#include <cstdint>
#include <functional>

namespace inarow::bench {

/// What a machine with a core for each worker would have done, in ticks: the time of one node.
struct Prediction {
  std::uint64_t ticks;       ///< Until the answer.
  std::uint64_t idle_ticks;  ///< Of all the workers together.
};

/// Runs `solve`, with so many simulated workers in place of the threads that its searches call for.
///
/// Each worker is a fibre with a clock, and the one whose clock is earliest runs next. Searches,
/// schedules and tables are the real ones; only oneTBB's handing out of tasks is modelled. A seed
/// gives the same run every time.
Prediction simulate(int workers, std::uint64_t seed, const std::function<void()>& solve);

}  // namespace inarow::bench
