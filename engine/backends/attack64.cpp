#include "engine/attack_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_attack64(const Setup& setup) {
  return std::make_unique<AttackBackend<std::uint64_t>>(setup);
}

}  // namespace inarow
