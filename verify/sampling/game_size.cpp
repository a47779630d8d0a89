#include "verify/sampling/selection.hpp"

#include <cmath>
#include <random>
#include <set>

#include "core/packed_board.hpp"
#include "inarow/errors.hpp"

namespace inarow {
namespace {

/// The positions without one of the last mover's stones that has none on top of it.
std::vector<PackedBoard> one_move_back(const Rules& rules, const PackedBoard& board) {
  const Uint512 stones = board.mover | board.waiter;
  std::vector<PackedBoard> boards;
  for (Uint512 rest = board.waiter; rest != 0; rest = without_first(rest)) {
    const int cell = first_index(rest);
    const bool is_covered = rules.gravity && rules.point_of(cell).row + 1 < rules.height &&
                            has_cell(stones, cell - rules.width);
    if (!is_covered) boards.push_back({board.waiter ^ first_of(rest), board.mover});
  }
  return boards;
}

/// Under gravity not every board can be built by moves in turn. Requires: it has no line.
bool is_reachable(const Rules& rules, const PackedBoard& board, std::set<PackedBoard>& dead_ends) {
  if (!rules.gravity || board.stones() == 0) return true;
  if (dead_ends.contains(board)) return false;
  for (const PackedBoard& parent : one_move_back(rules, board)) {
    if (is_reachable(rules, parent, dead_ends)) return true;
  }
  dead_ends.insert(board);
  return false;
}

bool is_unfinished(const Rules& rules, const PackedBoard& board) {
  try {
    return !board.unpack(rules).is_finished();
  } catch (const InputError&) {
    return false;
  }
}

int count_parents(const Board& board) {
  const Rules& rules = board.rules();
  std::set<PackedBoard> dead_ends;
  int parents = 0;
  for (const PackedBoard& parent : one_move_back(rules, PackedBoard::of(board))) {
    parents += (!board.is_finished() || is_unfinished(rules, parent)) &&
               is_reachable(rules, parent, dead_ends);
  }
  return parents;
}

}  // namespace

// Knuth's estimate of a tree's size, for a graph: along a random game, each ply multiplies the
// count by the moves and divides it by the ways in. Cutting a game short only lowers the estimate.
bool has_over(double positions, const Rules& rules, int last_ply, Job& job) {
  constexpr int kLeastGames = 100;
  constexpr int kMostGames = 3000;
  std::mt19937_64 random(1);
  double sum = 0;
  double squares = 0;
  for (int games = 1; games <= kMostGames; ++games) {
    job.check();
    double total = 1;
    double in_ply = 1;
    for (Board board(rules);
         board.stones() < last_ply && !board.is_finished() && total < 8 * positions;) {
      const std::vector<Move> moves = board.moves();
      board.play(moves[random() % moves.size()]);
      total += in_ply *= static_cast<double>(moves.size()) / count_parents(board);
    }
    sum += total;
    squares += total * total;
    const double mean = sum / games;
    const double error = std::sqrt(std::max(0.0, squares / games - mean * mean) / games);
    if (games >= kLeastGames && std::abs(mean - positions) > 5 * error) return mean > positions;
  }
  return false;
}

}  // namespace inarow
