// It is compiled with the searches, once for each instruction set.

#include "core/vector/lanes.hpp"
#include "engine/families.hpp"

namespace inarow {

const char* search_vectors() { return vector_target(); }

}  // namespace inarow
