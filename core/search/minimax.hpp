#pragma once

#include <algorithm>

#include "core/games/game.hpp"

namespace inarow {

/// The score of a position, from the whole tree below it.
///
/// Every score is for the side to move, so what is good for the child is bad for its parent, and
/// one function serves both players (the form known as negamax). The counter only watches.
template <GameTree Game, class Stats>
typename Game::Value minimax(const Game& game, const typename Game::Position& position,
                             Stats& stats) {
  stats.visit(position);
  if (const auto score = game.final_score(position)) return stats.result(*score);

  auto best = -Game::infinity();
  for (const auto& child : game.children(position)) {
    best = std::max(best, -minimax(game, child, stats));
  }
  return stats.result(best);
}

}  // namespace inarow
