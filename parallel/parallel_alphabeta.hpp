#pragma once

#include <mutex>

#include "core/search/table_search.hpp"
#include "parallel/helpers.hpp"

namespace inarow {

/// The table search on oneTBB tasks, by Young Brothers Wait: a position's first move is searched
/// alone, since it often makes the others needless, and then the others side by side.
template <BitboardGame Game, class Meter>
class ParallelAlphaBeta {
  using Search = TableSearch<Game, Meter>;
  using Position = typename Game::Position;

 public:
  ParallelAlphaBeta(const Game& game, typename Search::Table& table, Job& job, int threads)
      : game_(game), table_(table), job_(job), threads_(threads) {}

  /// The same contract as `alphabeta`. Throws Cancelled if `scope` is cancelled before the end.
  Score search(const Position& position, Score alpha, Score beta, int depth = 0,
               Scope* scope = nullptr) {
    Scope subtree(scope);
    typename Search::Node node;
    {
      Meter meter(job_, &subtree);
      Search sequential(game_, table_, meter);
      if (!is_worth_splitting(position, depth)) return sequential.search(position, alpha, beta);
      if (const auto score = sequential.open(position, alpha, beta, node)) return *score;
    }
    job_.check();
    const Position eldest = game_.play(position, node.moves.take_best());
    Score best = -search(eldest, -beta, -alpha, depth + 1, &subtree);
    const int tried = best < beta ? 2 : 1;
    if (best < beta) best = search_brothers(position, node, best, {alpha, beta}, depth, &subtree);
    if (best >= beta) Meter(job_).cut_off(position, tried);
    Search::record(node, best, alpha, beta, subtree.nodes());
    return best;
  }

 private:
  bool is_worth_splitting(const Position& position, int depth) const {
    const int max_depth = game_.rules().gravity ? 10 : 6;
    return depth < max_depth && game_.rules().cells() - position.stones() >= 7;
  }

  Score search_brothers(const Position& position, typename Search::Node& node, Score best,
                        Bounds window, int depth, Scope* outer) {
    Scope brothers(outer);
    std::mutex mutex;
    const int helpers = std::min(threads_, count(game_.moves(position)) - 1) - 1;
    run_with_helpers(helpers, brothers, [&] {
      std::unique_lock lock(mutex);
      while (!node.moves.empty() && !brothers.is_cancelled()) {
        const Position child = game_.play(position, node.moves.take_best());
        const Score alpha = std::max(window.lower, best);
        lock.unlock();
        const Score score = -search(child, -window.upper, -alpha, depth + 1, &brothers);
        lock.lock();
        best = std::max(best, score);
        if (best >= window.upper) brothers.cancel();
      }
    });
    // Moves that were dropped for the sake of an ancestor have refuted nothing.
    if (outer->is_cancelled()) throw Cancelled();
    return best;
  }

  const Game& game_;
  typename Search::Table& table_;
  Job& job_;
  int threads_;
};

}  // namespace inarow
