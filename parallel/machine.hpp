#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "inarow/solver_options.hpp"

namespace inarow {

// What this process's control groups allow it. `root` is where /proc and /sys are found.
int cores_of_control_groups(const std::string& root);
std::size_t memory_of_control_groups(const std::string& root);

/// Within the affinity mask and the control groups' quotas. The groups are read only once.
int available_cores();

/// The bytes that this process could ever have, and half of those that it does not have yet.
std::size_t available_memory();
std::size_t spare_memory();

/// The bytes that it has in memory now.
std::size_t resident_memory();

inline std::size_t default_memory() {
  return std::clamp(spare_memory(), SolverOptions::kMinMemory, std::size_t{256} << 20);
}

/// What `ulimit -v` or `ulimit -d` allows.
std::optional<std::size_t> address_space_limit();

/// Threads' stacks must leave a quarter of a limited address space for the work itself.
bool has_room_for_a_thread();

}  // namespace inarow
