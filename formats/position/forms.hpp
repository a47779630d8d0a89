#pragma once

#include "formats/notation.hpp"
#include "formats/position/tokens.hpp"

// The ways to write a position on one line. Each has a test of its shape alone, and a reader that
// accounts for every token or throws InputError.
namespace inarow {

struct WrittenPosition {
  const Notation& notation;
  std::string_view text;  ///< In plain characters and lower case, with no space at its ends.
  Tokens tokens;
  Stone side;  ///< To move, if the counts are equal.
};

/// `4453`, `b2 a1`, `4-4-5`, `ddec`, `x(1,1) o(0,0)`.
bool has_shape_of_moves(const WrittenPosition& in);
Reading read_moves(const WrittenPosition& in);

/// `1. d1 d2 2. e1`.
bool has_shape_of_numbered_moves(const WrittenPosition& in);
Reading read_numbered_moves(const WrittenPosition& in);

/// `x.o/.x./...`, as we write it.
bool has_shape_of_board_word(const WrittenPosition& in);
Reading read_board_word(const WrittenPosition& in);

/// `X-O -X- ---`, `1 0 2 0 1 0 0 0 0`.
bool has_shape_of_board(const WrittenPosition& in);
Reading read_board(const WrittenPosition& in);

/// `[[1, 0, 2], [0, 1, 0], [0, 0, 0]]`, `["h8", "i9"]`: as a program prints it, or its source has
/// it.
bool has_shape_of_list(const WrittenPosition& in);
Reading read_list(const WrittenPosition& in);

/// `black: h8 j9 white: i9`, `h8,j9/i9`.
bool has_shape_of_stones(const WrittenPosition& in);
Reading read_stones(const WrittenPosition& in);

// What the readers share, with each other and with the formats.

/// From `x`, `o` or `.` for each cell.
Reading board_of_letters(std::string_view letters, const Rules& rules, Stone side);

/// Plays moves that are a word each. The word of the result is those, with commas between.
Reading play_words(const Notation& notation, const Board& start, const Words& words);

/// Adds the moves of a word such as `445` or `b2-a1`.
void add_moves_in(std::string_view word, const Notation& notation, Words& moves);

/// Such as `b2` or `b2:3`, of any board.
bool is_cell_name(std::string_view word);

/// The number of a move in a numbered list, if the tokens begin with one, as `12.` or `12)`.
std::optional<int> move_number_at(Tokens tokens);

/// The side of a list of stones, if the tokens begin with its name, as `black:`.
std::optional<Stone> colour_at(Tokens tokens);

/// The cells of a board on one line, or of a list. They throw InputError for a row that ends in the
/// wrong place.
Words cells_in_line(Tokens tokens, const Rules& rules);
Words cells_in_list(Tokens tokens, const Rules& rules);

/// Whether numbers from 0 to 2, one for each cell, could be a whole game.
inline bool may_fill_with_three_moves(const Rules& rules) { return count_actions(rules) <= 3; }

}  // namespace inarow
