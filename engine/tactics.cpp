#include "engine/tactics.hpp"

namespace inarow {
namespace {

/// For the side to move.
bool is_lost_within(const Board& board, int plies) {
  if (const auto score = board.final_score()) return *score < Score{0};
  if (plies == 0) return false;
  return std::ranges::all_of(board.moves(), [&](Move move) {
    const Board next = board.after(move);
    if (const auto score = next.final_score()) return *score > Score{0};
    return plies > 1 && move_winning_within(next, plies - 1).has_value();
  });
}

}  // namespace

std::optional<Move> move_winning_within(const Board& board, int plies) {
  for (const Move move : board.moves()) {
    if (is_lost_within(board.after(move), plies - 1)) return move;
  }
  return std::nullopt;
}

bool loses_at_once(const Board& board, Move move) {
  const Board next = board.after(move);
  if (const auto score = next.final_score()) return *score > Score{0};
  return move_winning_within(next, 1).has_value();
}

std::optional<Move> blocking_move(const Board& board) {
  const std::vector<Move> moves = board.moves();
  // A cell that wins for the opponent does so after any other move, so two are enough to try.
  for (const Move other : {moves.front(), moves.back()}) {
    const Board next = board.after(other);
    for (const Move move : next.moves()) {
      if (is_lost_within(next.after(move), 0) && std::ranges::count(moves, move) > 0) return move;
    }
  }
  return std::nullopt;
}

}  // namespace inarow
