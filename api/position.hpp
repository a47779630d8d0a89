#pragma once

// What is this position? Every other question starts from the reply.

#include "formats/json.hpp"
#include "formats/notation.hpp"

namespace inarow::api {

struct PositionRequest {
  Notation notation;
  std::string_view text = "start";
  std::optional<std::string_view> moves{};  ///< More, played from there.

  /// If the user has said who is to move, the option by which they did. It must then be true.
  std::string_view side_option{};
};

/// A position, and as much as is known of how it came about.
struct Position {
  Notation notation;
  std::string word;  ///< As the user wrote it, in one word.
  Board board;
  std::vector<Move> moves{};  ///< The last moves before `board`.
  bool has_moves = true;      ///< False if it was written as a board and no more.

  /// The board before each of the moves, and last `board`.
  std::vector<Board> boards() const;
};

/// For one that has been read already, as from a file.
Position position_of(const Notation& notation, Reading reading);

/// These throw Refusal.
Rules read_game(std::string_view spec);
Position read_position(const PositionRequest& request);

/// The moves that a text names, played from a board.
Position after_moves(const Board& start, std::string_view moves, bool zero_based);

/// The game, the board, how it stands, the legal moves and those played.
Json position_json(const Position& position);

/// `move` and `cell`; and with bounds also `result`, `score` and `plies`.
Json move_json(const Board& board, Move move);
Json move_json(const Board& board, Move move, Bounds bounds);

}  // namespace inarow::api
