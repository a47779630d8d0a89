#include "core/gravity/knowledge.hpp"
#include "engine/tuned_backend.hpp"

namespace inarow {

const char* search_vectors() { return vector_target(); }

std::unique_ptr<Backend> make_connect4(const Setup& setup) {
  return make_tuned_backend(GravityKnowledge<StandardShape>(setup.rules), setup);
}

}  // namespace inarow
