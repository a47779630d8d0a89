#include "core/games/grid/grid_game.hpp"
#include "core/games/grid/knowledge.hpp"
#include "engine/backends/ladder.hpp"
#include "engine/backends/null_window.hpp"
#include "engine/backends/proof_number.hpp"
#include "engine/backends/shapes.hpp"
#include "engine/families.hpp"

namespace inarow {
namespace {

template <BitWord Word>
std::unique_ptr<Backend> make_for_grid(const Setup& setup) {
  using Game = GridGame<Word>;
  if constexpr (!is_built(kShapeOf<Word>)) {
    refuse_unbuilt(kShapeOf<Word>);
  } else if constexpr (WideWord<Word>) {
    // Only free placement is so large, and its own family has the other algorithms.
    return LadderBackend<Game>::make(setup);
  } else {
    if (setup.algorithm.root != Root::null_windows || setup.rules.exact)
      return LadderBackend<Game>::make(setup);
    GridKnowledge<Game> game(setup.rules, GridTechniques::Switches(setup.switched_off));
    if constexpr (std::same_as<Word, Uint128> && !kHasOnlyBest) {
      if (setup.algorithm.name == "dfpn")
        return std::make_unique<TargetBackend<GridKnowledge<Game>>>(std::move(game), setup);
    }
    return make_null_window_backend(std::move(game), setup);
  }
}

}  // namespace

/// It serves every game and every algorithm that the others do not.
Family grid_family() {
  const auto make = [](const Setup& setup) -> std::unique_ptr<Backend> {
    const int cells = setup.rules.cells();
    if (cells > 256) return make_for_grid<Uint512>(setup);
    if (cells > 128) return make_for_grid<Uint256>(setup);
    return cells > 64 || setup.algorithm.name == "dfpn" ? make_for_grid<Uint128>(setup)
                                                        : make_for_grid<std::uint64_t>(setup);
  };
  return {"grid",
          make,
          GridTechniques::kAll,
          {{"3x3,k=3,misere"},
           {"2x3x2,k=3,gravity"},
           {"7x6,k=4,gravity,misere", 12},
           {"5x5x3,k=5,gravity", 8}},
          "misere"};
}

}  // namespace inarow
