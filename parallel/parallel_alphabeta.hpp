#pragma once

#include <mutex>

#include "core/search/alphabeta.hpp"
#include "core/search/table_search.hpp"
#include "parallel/young_brothers_wait.hpp"

namespace inarow {

/// Alpha-beta on oneTBB tasks, by Young Brothers Wait, with or without a transposition table. A
/// thread starts with the alpha of that moment, so it may search what a later one would have
/// pruned.
template <BitboardGame Game, class Stats>
class ParallelAlphaBeta {
  using Search = TableSearch<Game, Stats>;
  using Position = typename Game::Position;

 public:
  ParallelAlphaBeta(const Game& game, typename Search::Table* table, int threads)
      : game_(game), table_(table), threads_(threads) {}

  /// The same contract as `alphabeta`.
  Score search(const Position& position, Score alpha, Score beta, Stats& stats, int depth = 0) {
    if (!is_worth_splitting(position, depth)) {
      return table_ == nullptr ? alphabeta(game_, position, alpha, beta, stats)
                               : Search(game_, *table_, stats).search(position, alpha, beta);
    }
    const std::uint64_t nodes_before = stats.nodes();
    typename Search::Node node;
    if (const auto score = open(position, alpha, beta, stats, node)) return *score;

    Score best = -Score::infinity();
    std::mutex mutex;
    const auto cuts_off = [&](Stats& own, int move, int /*place*/) {
      std::unique_lock lock(mutex);
      const Score floor = std::max(alpha, best);
      if (floor >= beta) return true;
      lock.unlock();
      const Score score = -search(game_.play(position, move), -beta, -floor, own, depth + 1);
      lock.lock();
      best = std::max(best, score);
      return best >= beta;
    };
    if (const int place = young_brothers_wait(node.moves, threads_, stats, cuts_off))
      stats.cut_off(position, place);
    if (table_ != nullptr) Search::record(node, best, alpha, beta, stats.nodes() - nodes_before);
    return best;
  }

 private:
  /// A narrow tree needs more levels to have as many tasks.
  bool is_worth_splitting(const Position& position, int depth) const {
    const int empty_cells = game_.rules().cells() - position.stones();
    const bool is_narrow = 2 * count(game_.moves(position)) <= empty_cells;
    return depth < (is_narrow ? 10 : 6) && empty_cells >= 7;
  }

  std::optional<Score> open(const Position& position, Score alpha, Score beta, Stats& stats,
                            typename Search::Node& node) const {
    if (table_ != nullptr) return Search(game_, *table_, stats).open(position, alpha, beta, node);
    stats.visit(position);
    for (auto moves = game_.moves(position); moves != 0; moves = without_first(moves)) {
      node.moves.add(first_index(moves), 0);
    }
    return game_.final_score(position);
  }

  const Game& game_;
  typename Search::Table* table_;
  int threads_;
};

}  // namespace inarow
