#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "profile.hpp"
#include "rules.hpp"
#include "score.hpp"

namespace inarow {

struct MoveValue {
  Move move;
  Bounds bounds;  ///< For the side that makes the move.
};

/// One way for the winner to win, which may not be the quickest.
struct ForcedWin {
  /// As in Gomoku, whatever k is: a four threatens a line, and a three threatens a win by fours.
  enum class By { fours, threes_and_fours, quiet_moves };

  By by = By::fours;
  int plies = 0;             ///< The most that it takes, against any defence.
  std::vector<Move> line{};  ///< One game of it, to the end.
};

struct Solution {
  Bounds bounds;  ///< What has been proved. Exact unless the search was stopped.
  bool stopped = false;
  /// The first optimal move in the order of `Board::moves`. For a weak request, a move that keeps
  /// the result: a win at once if there is one, and in a lost game a block of the opponent's.
  std::optional<Move> best;
  /// One line of best play, whose cost is not in `nodes`. For a weak request, or where a limit has
  /// left no `best`, its moves only keep the result.
  std::vector<Move> line;
  std::vector<MoveValue> moves;  ///< Filled by `analyze`, in the order of `Board::moves`.
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::optional<Profile> profile;
  /// Where a time limit has left no `best`: a move that keeps the win, or at least the draw, that
  /// `bounds` prove. It may not be the quickest.
  std::optional<Move> proved_move{};
  /// On an open board such as Gomoku's, if a line was asked for, or a score within a time limit.
  std::optional<ForcedWin> forced_win{};
};

}  // namespace inarow
