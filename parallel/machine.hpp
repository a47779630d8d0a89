#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace inarow {

/// The cores that this process may use, within its affinity mask and its control groups' quotas.
/// `root` is where /proc and /sys are found.
int available_cores(const std::string& root = "");

/// The bytes of memory that this process could ever have, within its control groups' limits and
/// its own.
std::size_t available_memory(const std::string& root = "");

/// For tables: 256 MiB, or half of what is still available if that is less.
std::size_t default_memory();

/// What `ulimit -v` or `ulimit -d` allows.
std::optional<std::size_t> address_space_limit();

/// Threads' stacks must leave a quarter of a limited address space for the work itself.
bool has_room_for_a_thread();

}  // namespace inarow
