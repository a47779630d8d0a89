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

struct Solution {
  Bounds bounds;  ///< What has been proved. Exact unless the search was stopped.
  bool stopped = false;
  /// The first optimal move in the order of `Board::moves`. For a weak request, a move that keeps
  /// the result: a win at once if there is one, and in a lost game a block of the opponent's.
  std::optional<Move> best;
  std::vector<Move> line;        ///< One line of best play. Its cost is not in `nodes`.
  std::vector<MoveValue> moves;  ///< Filled by `analyze`, in the order of `Board::moves`.
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::optional<Profile> profile;
  /// Where a time limit has left no `best`: a move that keeps the win, or at least the draw, that
  /// `bounds` prove. It may not be the quickest.
  std::optional<Move> proved_move{};
};

}  // namespace inarow
