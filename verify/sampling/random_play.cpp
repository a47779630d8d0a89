#include "verify/sampling/random_play.hpp"

#include <algorithm>
#include <cstdlib>

namespace inarow {
namespace {

bool is_careful(const Board& board, Move move) {
  const Board next = board.after(move);
  const std::vector<Move> replies = next.moves();
  return !replies.empty() && std::none_of(replies.begin(), replies.end(), [&](Move reply) {
    return next.after(reply).final_score().value_or(Score{0}) < Score{0};
  });
}

}  // namespace

std::vector<Move> careful_random_play(const Rules& rules, int plies, std::mt19937_64& random,
                                      int reach) {
  const auto is_far = [&](Move move) {
    const Point at = rules.point_of(move.cell);
    return std::max(std::abs(at.column - rules.width / 2), std::abs(at.row - rules.height / 2)) >
           reach;
  };
  std::vector<Move> played;
  Board board(rules);
  std::vector<Move> untried = board.moves();
  while (board.stones() < plies && !untried.empty()) {
    // The standard's distributions differ between libraries; its engines do not.
    std::swap(untried[random() % untried.size()], untried.back());
    const Move move = untried.back();
    untried.pop_back();
    if ((reach > 0 && is_far(move)) || !is_careful(board, move)) continue;
    played.push_back(move);
    board.play(move);
    untried = board.moves();
  }
  return played;
}

bool play_on_carelessly(const Rules& rules, std::vector<Move>& played, int plies,
                        std::mt19937_64& random) {
  for (Board board = board_after(rules, played); board.stones() < plies;) {
    std::vector<Move> moves = board.moves();
    std::erase_if(moves, [&](Move move) { return board.after(move).is_finished(); });
    if (moves.empty()) return false;
    played.push_back(moves[random() % moves.size()]);
    board.play(played.back());
  }
  return true;
}

std::vector<Move> long_random_game(const Rules& rules, std::mt19937_64& random) {
  std::vector<Move> longest;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const std::vector<Move> moves = careful_random_play(rules, rules.cells(), random);
    if (moves.size() > longest.size()) longest = moves;
  }
  return longest;
}

Board board_after(const Rules& rules, const std::vector<Move>& moves) {
  Board board(rules);
  for (const Move move : moves) board.play(move);
  return board;
}

}  // namespace inarow
