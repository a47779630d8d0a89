// What a Web Worker may use. A browser says no more until it refuses.

#include "parallel/machine.hpp"

namespace inarow {

int available_cores() { return 1; }
std::size_t available_memory() { return INAROW_MEMORY_BYTES; }
std::size_t spare_memory() { return available_memory() / 2; }

}  // namespace inarow
