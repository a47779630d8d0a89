#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation.hpp"
#include "inarow/solution.hpp"

namespace inarow {

/// A solution with all that is needed to put it into words.
struct Answer {
  const Notation& notation;
  std::string_view word;  ///< The position as the user wrote it.
  const Board& board;
  const Solution& solution;
  bool weak = false;
  bool lists_moves = false;
  bool lists_line = false;  ///< In JSON, and on one line. A report shows whatever line there is.
};

/// `X` or `O`.
char player_name(Stone player);

/// The score, or `unknown`.
std::string score_word(Bounds bounds);

/// `win`, `draw`, `loss`, or `unknown` if the bounds allow more than one.
std::string_view result_name(Bounds bounds);

/// `VCF`, `VCT` or `quiet`.
std::string_view name_of(ForcedWin::By by);

/// How long a won or lost game can last with best play, if the bounds say more than the board does.
std::optional<int> most_plies(const Board& board, Bounds bounds);

/// Such as "a win in 5 plies, on ply 9 (score 1)", for the side to move.
std::string prospect(const Board& board, Bounds bounds, bool weak = false);

/// Who has won, if the game is over and is not drawn.
std::optional<Stone> winner_of(const Board& board);

/// The values of the moves, by column or by cell.
std::vector<MoveValue> moves_in_reading_order(const Answer& answer);

/// The board, the verdict, the best move and the cost, for a person to read.
std::string as_report(const Answer& answer);

/// `position score`, and for an analysis the moves' scores as a comment. It has no line end.
std::string as_line(const Answer& answer);

}  // namespace inarow
