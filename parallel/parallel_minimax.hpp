#pragma once

#include <tbb/parallel_for.h>

#include <functional>
#include <vector>

#include "core/search/minimax.hpp"

namespace inarow {

/// Minimax with the children of the first `levels` side by side. Every child is needed whatever the
/// others find, so threads add no work.
template <BitboardGame Game, class Meter>
Score parallel_minimax(const Game& game, const typename Game::Position& position, Meter& meter,
                       int levels = 2) {
  if (levels == 0 || game.final_score(position)) return minimax(game, position, meter);
  meter.visit(position);
  std::vector<typename Game::Position> children;
  for (const auto& child : game.children(position)) children.push_back(child);

  std::vector<Score> scores(children.size());
  meter.pause();
  tbb::parallel_for(std::size_t{0}, children.size(), std::function([&](std::size_t index) {
                      Meter own(meter.job());
                      scores[index] = -parallel_minimax(game, children[index], own, levels - 1);
                    }));
  return *std::max_element(scores.begin(), scores.end());
}

}  // namespace inarow
