#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/board.hpp"
#include "verify/referee.hpp"

namespace inarow {

void PrintTo(Score score, std::ostream* out);
void PrintTo(Bounds bounds, std::ostream* out);
void PrintTo(Move move, std::ostream* out);

}  // namespace inarow

namespace inarow::test {

/// A board with the referee's verdict on it.
struct Case {
  Board board;
  Score score;
  std::vector<Move> best_moves;
};

referee::Referee referee_for(const Rules& rules);
Board board_of(const Rules& rules, const referee::Position& position);

/// Every position of the game, finished ones included.
std::vector<Case> whole_game(const Rules& rules, char first = 'x');

/// Seeded positions with so many empty cells. O began every second one.
std::vector<Case> random_cases(const Rules& rules, int count, int empty_cells);

/// The game and the board, for a failure's message.
std::string describe(const Board& board);

/// A game's spec as a part of a test's name.
std::string identifier(std::string_view spec);

}  // namespace inarow::test
