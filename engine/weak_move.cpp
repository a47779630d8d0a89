#include "engine/weak_move.hpp"

#include "engine/tactics.hpp"

namespace inarow {
namespace {

/// Runs `look` for a small part of the nodes that the result took.
void look_briefly(Job& job, const auto& look) try {
  constexpr std::uint64_t kLeastNodes = 1024;
  job.finishes_within(std::max(kLeastNodes, job.nodes() / 16), look);
} catch (const Stopped&) {
  // The move in hand keeps the result.
}

/// The start of the quickest win, if that is soon found.
Move winning_move(RootSearch& root, const Board& board, Move move) {
  if (const auto quick = move_winning_within(board, 1)) return *quick;
  if (!root.prunes_by_distance()) return move_winning_within(board, 3).value_or(move);
  if (const auto* const source = root.engine().backend_as<MoveSource>()) {
    if (const auto quick = source->quick_win(board)) return *quick;
  }
  look_briefly(root.job(), [&] {
    for (Score target = Score::win_in(2, board.empty_cells()); target > Score{1};
         target = target.previous()) {
      if (!root.reaches(board, target)) continue;
      move = root.move_reaching(board, target).value_or(move);
      return;
    }
  });
  return move;
}

/// A block if one is due, and otherwise the move that is soon found to put the end off longest.
Move resisting_move(RootSearch& root, const Board& board, Move move) {
  if (const auto block = blocking_move(board)) return *block;
  const std::vector<Move> moves = board.moves();
  const auto is_safe = [&](Move each) { return !loses_at_once(board, each); };
  if (const auto safe = std::ranges::find_if(moves, is_safe); safe != moves.end()) move = *safe;
  if (!root.prunes_by_distance()) return move;
  look_briefly(root.job(), [&] {
    for (Score target = -Score::win_in(4, board.empty_cells()); target < Score{0};
         target = target.next()) {
      if (!root.reaches(board, target)) return;
      move = root.move_reaching(board, target).value_or(move);
    }
  });
  return move;
}

}  // namespace

Move purposeful_move(RootSearch& root, const Board& board, Outcome outcome, Move keeping_move) {
  if (outcome == Outcome::win) return winning_move(root, board, keeping_move);
  return outcome == Outcome::loss ? resisting_move(root, board, keeping_move) : keeping_move;
}

}  // namespace inarow
