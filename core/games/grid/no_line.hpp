#pragma once

#include "core/games/technique.hpp"
#include "inarow/score.hpp"

namespace inarow {

/// A side places one stone in two plies, so a line that lacks n stones cannot come sooner than that
/// allows. Whether making it wins or loses, the game cannot end that way any earlier.
struct NoLine : PruningRule {
  static constexpr const char* kName = "no_line";

  static std::optional<bool> settle(const auto& game, const auto& position, const auto& mover,
                                    const auto& waiter, Score target) {
    const int empty = game.rules().cells() - position.stones();
    const Score by_mover = Score::win_in(2 * mover.fewest_missing - 1, empty);
    const Score by_waiter = Score::win_in(2 * waiter.fewest_missing, empty);
    return (game.rules().misere ? Bounds{-by_mover, by_waiter} : Bounds{-by_waiter, by_mover})
        .reach(target);
  }
};

}  // namespace inarow
