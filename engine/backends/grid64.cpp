#include "core/games/grid_game.hpp"
#include "engine/ladder_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_grid64(const Setup& setup) {
  return make_backend_for<GridGame<std::uint64_t>>(setup);
}

}  // namespace inarow
