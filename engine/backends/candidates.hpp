#pragma once

#include <algorithm>
#include <vector>

#include "core/games/knowledge.hpp"
#include "core/search/move_list.hpp"

namespace inarow {

/// `Resumable::candidates`, for a search that orders moves by what the game knows.
template <Knowledge Game>
std::vector<Move> ranked_moves(const Game& game, const Board& board, Score target) {
  const auto position = game.position_of(board);
  typename Game::Children children;
  if (game.expand(position, target, children)) return board.moves();
  game.rank(position, target, children, NodeType::cut, {});
  const auto order = best_first(children);
  std::vector<Move> moves(children.size);
  std::transform(order.begin(), order.begin() + children.size, moves.begin(),
                 [&](int index) { return game.move_to(position, children, index); });
  return moves;
}

}  // namespace inarow
