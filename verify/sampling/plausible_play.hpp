#pragma once

#include <random>
#include <vector>

#include "core/bits.hpp"
#include "inarow/board.hpp"

namespace inarow {

/// Random play that looks like a person's: it takes a win, blocks a threat, and prefers cells where
/// lines are filling up. It does not search. The same seed gives the same moves on any machine.
class PlausiblePlay {
 public:
  explicit PlausiblePlay(const Rules& rules);

  /// The moves that win at once, if there are any. Otherwise those that neither lose at once nor
  /// let the opponent win at once.
  std::vector<Move> sensible_moves(const Board& board) const;

  /// All the moves in a random order, the sensible ones first. `focus`, from 1 to 4, is how
  /// strongly a busy cell is preferred.
  std::vector<Move> shuffled_moves(const Board& board, int focus, std::mt19937_64& random) const;

  /// A game to its end.
  std::vector<Move> game(std::mt19937_64& random) const;

 private:
  struct Line {
    Uint512 cells = 0;
    Uint512 flanks = 0;
  };

  std::vector<std::uint64_t> weights(const Board& board, int focus) const;

  Rules rules_;
  std::vector<Line> lines_;
};

}  // namespace inarow
