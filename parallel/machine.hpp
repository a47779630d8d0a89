#pragma once

#include <cstddef>

namespace inarow {

/// The cores that this process may use, within its affinity mask and its container's quota.
int available_cores();

/// The bytes of memory that this process could ever have, within its container's limit.
std::size_t available_memory();

}  // namespace inarow
