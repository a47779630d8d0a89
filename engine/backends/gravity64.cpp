#include "core/gravity/knowledge.hpp"
#include "engine/tuned_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_gravity64(const Setup& setup) {
  return make_tuned_backend(GravityKnowledge<AnyShape<std::uint64_t>>(setup.rules), setup);
}

}  // namespace inarow
