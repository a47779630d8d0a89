#include "core/games/grid_game.hpp"
#include "engine/ladder_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_grid128(const Setup& setup) {
  return make_backend_for<GridGame<Uint128>>(setup);
}

}  // namespace inarow
