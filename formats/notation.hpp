#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "inarow/board.hpp"
#include "inarow/errors.hpp"

namespace inarow {

/// A 0 among numbers that count from 1. It casts doubt on every other position from its source.
class BaseError : public InputError {
 public:
  using InputError::InputError;
};

/// The two stones, and then the ways to write an empty cell.
inline constexpr std::string_view kCellMarks = "xo.-_b";

// An action is a move as a number from 0: a column where moves are columns, and else a cell.
int count_actions(const Rules& rules);
int action_of(const Rules& rules, Move move);

/// In an array of a score for each action, it stands for one that cannot be played.
inline constexpr Score kIllegalScore{-128};

/// For a full column, its top cell. Requires: the action is in range.
Move move_of_action(const Board& board, int action);

/// How the positions and moves of one game are written.
struct Notation {
  Rules rules;
  bool zero_based = false;
  Stone to_move_if_even = Stone::x;  ///< For a board with equal counts, the empty one included.

  /// Reads `start`, cells, numbers or a board. Throws InputError with the cause and the place.
  Board parse(std::string_view text) const;

  /// Moves that lead to a position: the ones written, or for a board, any order that makes it.
  /// Nothing if no order does. Throws InputError.
  std::optional<std::vector<Move>> moves_of(std::string_view text) const;

  /// One legal move, as a cell or a number. Throws InputError with the cause.
  Move parse_move(const Board& board, std::string_view word) const;

  /// The same position as one word that `parse` reads.
  static std::string as_word(std::string_view text);

  /// A cell name, or a column number where moves are columns.
  std::string move_name(Move move) const;

  /// The names of moves, with spaces between them.
  std::string move_names(std::span<const Move> moves) const;

  /// Moves from the start as one word of numbers, which is empty if there are none.
  std::string move_numbers(std::span<const Move> moves) const;

  /// Such as `x.o/.x./...`.
  static std::string board_word(const Board& board);
  static std::string board_word(const Rules& rules, std::string_view letters);
};

}  // namespace inarow
