#pragma once

#include <optional>

#include "core/games/game.hpp"
#include "core/games/technique.hpp"
#include "core/search/move_queue.hpp"
#include "core/table/table.hpp"

namespace inarow {

/// Alpha-beta with a transposition table, symmetry and move ordering.
template <BitboardGame Game, class Stats>
class TableSearch {
 public:
  using Position = typename Game::Position;
  using Table = TableFor<typename Game::Key>;

  /// A position whose moves are being searched.
  struct Node {
    typename Table::Slot slot{};
    MoveQueue<Game::kMaxMoves> moves;
  };

  TableSearch(const Game& game, Table& table, Stats& stats)
      : game_(game), table_(table), stats_(stats) {}

  /// The same contract as `alphabeta`.
  Score search(const Position& position, Score alpha, Score beta) {
    Node node;
    if (const auto score = open(position, alpha, beta, node)) return *score;

    const std::uint64_t nodes_before = stats_.nodes();
    Score best = -Score::infinity();
    int tried = 0;
    while (!node.moves.empty() && best < beta) {
      const Position child = game_.play(position, node.moves.take_best());
      best = std::max(best, -search(child, -beta, -std::max(alpha, best)));
      ++tried;
    }
    if (best >= beta) stats_.cut_off(position, tried);
    record(node, best, alpha, beta, stats_.nodes() - nodes_before);
    return best;
  }

  /// The result, if no search is needed for it. Otherwise fills `node`.
  std::optional<Score> open(const Position& position, Score alpha, Score beta, Node& node) {
    stats_.visit(position);
    if (const auto score = game_.final_score(position)) return score;

    // The table holds bounds on the true score, which hold under any window.
    node.slot = table_.slot_of(game_.key(position));
    const Bounds stored = Table::find(node.slot);
    stats_.probed(position, 1, Table::is_hit(stored) ? 1 : 0);
    if (stored.is_exact() || stored.lower >= beta || stored.upper <= alpha) {
      stats_.settled(position, Ruling::kTable);
      return stored.lower >= beta ? stored.lower : stored.upper;
    }

    for (auto moves = game_.moves(position); moves != 0; moves = without_first(moves)) {
      node.moves.add(first_index(moves), promise_of(game_, position, first_of(moves)));
    }
    return std::nullopt;
  }

  /// A result outside the window is stored as the bound that it is, never as the score.
  static void record(const Node& node, Score result, Score alpha, Score beta, std::uint64_t nodes) {
    Bounds proved;
    if (result > alpha) proved.lower = result;
    if (result < beta) proved.upper = result;
    Table::store(node.slot, proved, nodes);
  }

 private:
  const Game& game_;
  Table& table_;
  Stats& stats_;
};

}  // namespace inarow
