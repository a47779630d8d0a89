#include "engine/attack_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_attack128(const Setup& setup) {
  return std::make_unique<AttackBackend<Uint128>>(setup);
}

}  // namespace inarow
