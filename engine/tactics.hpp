#pragma once

#include <optional>

#include "inarow/board.hpp"

// What a look of a move or two shows, by the rules alone. All require that the game is not over.
namespace inarow {

/// The first move that wins within so many plies, whatever the replies.
std::optional<Move> move_winning_within(const Board& board, int plies);

/// Whether the move ends the game as a loss, or lets the opponent win with the next.
bool loses_at_once(const Board& board, Move move);

/// The first move that takes a cell on which the opponent would win, if there is one.
std::optional<Move> blocking_move(const Board& board);

}  // namespace inarow
