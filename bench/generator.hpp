#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "core/board.hpp"

namespace inarow::bench {

/// Up to `plies` random moves, none of which ends the game or lets the opponent win at once. There
/// are fewer if play comes to a position with no such move.
std::vector<Move> careful_random_play(const Rules& rules, int plies, std::mt19937_64& random);

/// Prints a suite: different positions after so many plies of careful random play, with their
/// scores. The same arguments give the same file on any machine. Throws InputError if there are not
/// enough such positions.
void print_suite(const Rules& rules, int plies, int count, int seed);

}  // namespace inarow::bench
