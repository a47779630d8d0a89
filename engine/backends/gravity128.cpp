#include "core/gravity/knowledge.hpp"
#include "engine/tuned_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_gravity128(const Setup& setup) {
  return make_tuned_backend(GravityKnowledge<AnyShape<Uint128>>(setup.rules), setup);
}

}  // namespace inarow
