#pragma once

#include "formats/text.hpp"
#include "inarow/board.hpp"

// What the marks in a board's cells mean. Text is in lower case, and has been through `plain`. An
// empty word is a gap.
namespace inarow {

/// Whether some way of writing boards has it for a stone or a blank.
bool is_symbol(std::string_view word);
bool are_symbols(const Words& all);

/// Such as `-1` or `2.0`.
bool is_whole_number(std::string_view word);

/// A symbol, or what a cell that can be played may hold: its number, or its score.
inline bool is_cell(std::string_view word) {
  return is_symbol(word) || is_whole_number(word) || word == "?";
}

/// The side whose stone it is. Beside a `board` with red, black is O.
std::optional<Stone> side_of(std::string_view symbol, std::string_view board = "");

/// The same, in either case. Throws InputError.
Stone parse_side(std::string_view word);

/// `x`, `o` or `.` for each cell, in reading order. Throws InputError.
std::string letters_of(const Words& cells, const Rules& rules, bool is_drawn = false);

}  // namespace inarow
