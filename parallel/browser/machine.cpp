// What a Web Worker may use. A browser says no more until it refuses.

#include "parallel/machine.hpp"

#include <unistd.h>

#include <cstdint>

namespace inarow {

int available_cores() { return 1; }
std::size_t available_memory() { return INAROW_MEMORY_BYTES; }
std::size_t spare_memory() { return available_memory() / 2; }

/// Its memory is one range from 0, and the heap is at the top.
std::size_t resident_memory() { return reinterpret_cast<std::uintptr_t>(sbrk(0)); }

}  // namespace inarow
