#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "engine/engine.hpp"
#include "verify/referee/referee.hpp"
#include "verify/sampling/random_play.hpp"

// Positions with trusted answers. The same arguments give the same ones on any machine.
namespace inarow {

/// A board with its exact score, and that of every move.
struct Case {
  Board board;
  Score score;
  std::vector<MoveValue> moves;

  /// In the order of `Board::moves`. Weakly, all that keep the outcome.
  std::vector<Move> best_moves(bool weak = false) const;
};

referee::Game referee_game(const Rules& rules);
referee::Position referee_position(const Board& board);
Board board_of(const Rules& rules, const referee::Position& position);

Case refereed(const Rules& rules, referee::Referee& referee, const referee::Position& position);

/// Every position of the game, finished ones included, by the referee.
std::vector<Case> whole_game(const Rules& rules, char first = 'x');

/// Positions with so many empty cells, by the referee. O began every second one.
std::vector<Case> random_cases(const Rules& rules, int count, int empty_cells,
                               std::uint64_t seed = 0);

/// Positions beyond the referee's reach, by the `table` rung, which knows nothing of the game:
/// those of one random game, from its end back to where they grow costly.
std::vector<Case> deep_cases(const Rules& rules, std::uint64_t seed,
                             const std::atomic<bool>* interrupt);

}  // namespace inarow
