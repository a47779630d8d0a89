#pragma once

#include <algorithm>

#include "core/games/game.hpp"

namespace inarow {

/// Minimax that skips what cannot matter. Elsewhere in the tree, the side to move is already sure
/// of `alpha`, and the opponent can already hold it to `beta`.
///
/// A result strictly between the two is the score. A result of at most `alpha` is only an upper
/// bound on the score, and one of at least `beta` only a lower bound.
template <GameTree Game, class Stats>
typename Game::Value alphabeta(const Game& game, const typename Game::Position& position,
                               typename Game::Value alpha, typename Game::Value beta,
                               Stats& stats) {
  stats.visit(position);
  stats.window(alpha, beta);
  if (const auto score = game.final_score(position)) return stats.result(*score);

  auto best = -Game::infinity();
  int tried = 0;
  for (const auto& child : game.children(position)) {
    best = std::max(best, -alphabeta(game, child, -beta, -std::max(alpha, best), stats));
    ++tried;
    // The opponent has something at least as good elsewhere, and will not come here. The other
    // moves could only make this position worse for them.
    if (best >= beta) {
      stats.cut_off(position, tried);
      break;
    }
  }
  return stats.result(best);
}

}  // namespace inarow
