#pragma once

#include <span>

#include "formats/actions.hpp"
#include "formats/text.hpp"

namespace inarow {

struct Reading {
  Board board;
  std::string word;         ///< One word that reads as the same position.
  std::vector<Move> moves;  ///< If it was written as moves.
};

/// How the positions and moves of one game are written. What reads them throws InputError with the
/// cause and the place.
struct Notation {
  Rules rules;
  bool zero_based = false;
  Stone to_move_if_even = Stone::x;  ///< For a board with equal counts, the empty one included.

  /// Reads one position in any format but a table's. `to_move` must be the side to move in it.
  Reading read(std::string_view written, std::optional<Stone> to_move = std::nullopt) const;
  Board parse(std::string_view text) const { return read(text).board; }
  std::optional<Board> try_parse(std::string_view text, std::optional<Stone> to_move = {}) const {
    return unless_refused([&] { return read(text, to_move).board; });
  }

  /// Whether a line in lower case is written as some position is, though it may be no legal one.
  bool has_shape_of_position(std::string_view line) const;

  /// Numbers, cells, letters for columns or OpenSpiel's named actions, in lower case.
  Reading read_moves(std::string_view text, const Board& start) const;

  /// One legal move, as a cell or a number.
  Move parse_move(const Board& board, std::string_view word) const;

  /// Moves that lead to a position: the ones written, or for a board, any order that makes it.
  /// Nothing if no order does.
  std::optional<std::vector<Move>> moves_of(std::string_view text) const;

  int first_number() const { return zero_based ? 0 : 1; }
  int last_number() const { return first_number() + count_actions(rules) - 1; }

  /// Any text as one word, to name a position that may not be readable.
  static std::string as_word(std::string_view text);

  /// A cell name, or a column number where moves are columns. Several have spaces between them.
  std::string move_name(Move move) const;
  std::string move_names(std::span<const Move> moves) const;

  /// Moves from the start as one word of numbers, which is empty if there are none.
  std::string move_numbers(std::span<const Move> moves) const;

  /// Such as `x.o/.x./...`.
  static std::string board_word(const Board& board);
  static std::string board_word(const Rules& rules, std::string_view letters);
};

/// Whether `read_moves` could read it, with numbers from 0 or from 1.
bool is_game(const Rules& rules, std::string_view text);

}  // namespace inarow
