#pragma once

#include <vector>

#include "core/search/job.hpp"
#include "inarow/board.hpp"

namespace inarow {

/// The moves that look best so many plies ahead, by alpha-beta and a heuristic. If the job stops
/// it, those of the deepest look that was finished, which is at least two plies if two were asked
/// for. Requires: the game is not over.
std::vector<Move> best_looking_moves(const Board& board, int plies, Job& job);

}  // namespace inarow
