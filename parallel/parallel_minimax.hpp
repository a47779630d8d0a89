#pragma once

#include <vector>

#include "core/search/minimax.hpp"
#include "parallel/tasks.hpp"

namespace inarow {

/// Minimax with the children of the first `levels` side by side. Every child is needed whatever the
/// others find, so threads add no work.
template <BitboardGame Game, class Stats>
Score parallel_minimax(const Game& game, const typename Game::Position& position, Stats& stats,
                       int levels = 2) {
  if (levels == 0 || game.final_score(position)) return minimax(game, position, stats);
  stats.visit(position);
  std::vector<typename Game::Position> children;
  for (const auto& child : game.children(position)) children.push_back(child);

  std::vector<Score> scores(children.size());
  stats.pause();
  parallel_for(children.size(), [&](std::size_t index) {
    Stats own(stats.job());
    scores[index] = -parallel_minimax(game, children[index], own, levels - 1);
  });
  return *std::max_element(scores.begin(), scores.end());
}

}  // namespace inarow
