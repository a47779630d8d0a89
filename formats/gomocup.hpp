#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "inarow/rules.hpp"

// What Gomocup's protocol and its files of games have in common.
namespace inarow {

/// `x,y`, from the top left and from 0.
std::string gomocup_name(const Rules& rules, Move move);

/// Nothing unless the text is two numbers with a comma between them. Throws InputError if they are
/// off the board.
std::optional<Move> parse_gomocup_move(const Rules& rules, std::string_view text);

/// Whether this number or name of a rule, in lower case, is standard Gomoku's and not free style's.
/// Throws InputError if it is neither's.
bool is_exactly_five(std::string_view rule);

/// Throws InputError, with the move as it was `written`, if that is off the board.
Move move_from_top_left(const Rules& rules, int x, int y, std::string_view written);

/// Five in a row, on a board whose size is one number, or two with this between them.
Rules gomoku_of_size(std::string_view size, std::string_view between);

}  // namespace inarow
