#pragma once

#include <random>
#include <vector>

#include "inarow/board.hpp"

// Random games. The same seed gives the same ones on any machine.
namespace inarow {

/// Up to `plies` random moves, none of which ends the game or lets the opponent win at once. There
/// are fewer if play comes to a position with no such move. With a `reach`, none is farther from
/// the centre.
std::vector<Move> careful_random_play(const Rules& rules, int plies, std::mt19937_64& random,
                                      int reach = 0);

/// Adds random moves that do not end the game, up to `plies` in all. False if it finds none.
bool play_on_carelessly(const Rules& rules, std::vector<Move>& played, int plies,
                        std::mt19937_64& random);

/// The longest of some games of careful random play.
std::vector<Move> long_random_game(const Rules& rules, std::mt19937_64& random);

Board board_after(const Rules& rules, const std::vector<Move>& moves);

}  // namespace inarow
