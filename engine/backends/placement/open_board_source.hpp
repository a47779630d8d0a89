#pragma once

#include <optional>

#include "core/search/job.hpp"
#include "inarow/board.hpp"
#include "inarow/solution.hpp"

namespace inarow {

/// What the backend of free placement offers to a player on an open board.
class OpenBoardSource {
 public:
  virtual ~OpenBoardSource() = default;

  /// All else requires this.
  virtual bool searches_open_board() const = 0;

  /// Nothing if the search for threats does not find the win. Throws Stopped and Cancelled.
  virtual std::optional<ForcedWin> forced_win(const Board& board, Stone winner, Job& job) = 0;

  struct Advice {
    Move move;
    bool is_win;  ///< It is proved to be.
  };

  /// The move that looks best when the job stops, or the last that is not proved to lose. Nothing
  /// if all lose at a glance. It may go on until the job stops. Requires: no move wins at once.
  virtual std::optional<Advice> advise(const Board& board, Job& job) = 0;
};

}  // namespace inarow
