#include "core/games/tictactoe.hpp"
#include "engine/ladder_backend.hpp"

namespace inarow {

std::unique_ptr<Backend> make_tictactoe(const Setup& setup) {
  return make_backend_for<TicTacToe>(setup);
}

}  // namespace inarow
