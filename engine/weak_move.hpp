#pragma once

#include "engine/root_search.hpp"

namespace inarow {

/// A weak request is content with any move that keeps the result, but a player is not: a winner
/// must get on with the win, and a loser must resist. Given such a move, this looks briefly for a
/// better. A limit only ends the look.
Move purposeful_move(RootSearch& root, const Board& board, Outcome outcome, Move keeping_move);

}  // namespace inarow
