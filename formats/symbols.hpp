#pragma once

#include "formats/regex.hpp"
#include "inarow/board.hpp"

// What the marks in a board's cells mean. Text is in lower case, and has been through `plain`.
namespace inarow {

/// With ASCII for the borders, spaces and signs that look like it.
std::string plain(std::string text);

/// Whether some way of writing boards has it for a stone or a blank.
bool is_symbol(std::string_view word);
bool are_symbols(const Words& all);

/// Such as `-1` or `2.0`.
bool is_whole_number(std::string_view word);

/// The side that a symbol stands for. Beside a board with red, black is O. Throws InputError.
Stone parse_side(std::string_view word, std::string_view board = "");

/// The symbol in a line such as `o to move: ...`, which we print too, or `current player: red`.
/// The whole line if it speaks of a side and a move in some other way, and else nothing.
std::string side_in_words(std::string_view line);

/// `x`, `o` or `.` for each cell, in reading order. Throws InputError.
std::string letters_of(const Words& cells, const Rules& rules, bool is_drawn = false);

}  // namespace inarow
