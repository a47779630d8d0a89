#include "core/games/tictactoe/tictactoe.hpp"

#include "core/games/grid/knowledge.hpp"
#include "engine/backends/ladder.hpp"
#include "engine/backends/null_window.hpp"
#include "engine/families.hpp"

namespace inarow {

/// It is too small to pay for knowing more than any grid does.
Family tictactoe_family() {
  const auto make = [](const Setup& setup) -> std::unique_ptr<Backend> {
    if (setup.rules != Rules::tictactoe()) return nullptr;
    if (setup.algorithm.name != "best") return LadderBackend<TicTacToe>::make(setup);
    const GridTechniques::Switches switches(setup.switched_off);
    return make_null_window_backend(GridKnowledge<TicTacToe>(setup.rules, switches), setup);
  };
  return {"tictactoe", make, GridTechniques::kAll, {{"tictactoe"}}};
}

}  // namespace inarow
