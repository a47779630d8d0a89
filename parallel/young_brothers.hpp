#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <atomic>
#include <bit>
#include <mutex>

#include "core/search/null_window.hpp"
#include "parallel/helpers.hpp"
#include "parallel/team.hpp"

namespace inarow {

/// Young Brothers Wait on oneTBB tasks: a position's first move is searched alone, and if it does
/// not settle the matter, the others side by side.
template <Knowledge Game, class Meter>
class YoungBrothers {
  using Search = NullWindowSearch<Game, Meter>;
  using Node = typename Search::template Node<typename Search::Far>;
  using Position = typename Game::Position;

 public:
  static bool run(const Team<Game>& team, const Position& root, Score target) {
    Scope scope;
    return YoungBrothers(team, root).reaches(root, target, Guess::reached, scope);
  }

 private:
  /// Tasks further down are too small to pay for themselves, but more threads need more of them.
  YoungBrothers(const Team<Game>& team, const Position& root)
      : team_(team), last_split_(root.stones() + 5 + 3 * std::bit_width(team.threads - 1U)) {}

  /// A thread keeps its killers from task to task, as one search would. They keep a side to one
  /// plan, so that its tasks meet in the table.
  typename Game::History& own_history() { return histories_.local(); }

  /// Throws Cancelled if `scope` is cancelled before the end.
  bool reaches(const Position& position, Score target, Guess guess, Scope& scope) {
    Node node;
    {
      Meter meter(team_.job, &scope);
      const typename Team<Game>::Near::Loan near(team_.near);
      Search search(team_.game, near.table(), &team_.far, meter);
      search.history() = own_history();
      if (position.stones() >= last_split_ ||
          horizon(team_.game.empty_cells(position), target) <= Team<Game>::kLeastShared) {
        const bool reached = search.reaches(position, target, guess);
        own_history() = search.history();
        return reached;
      }
      if (const auto verdict = search.open(position, target, Guess::reached, node)) return *verdict;
    }
    team_.job.check();
    if (wins_by(position, node, node.take_best(), target, guess_for_child(guess, 1), scope)) {
      Meter(team_.job).cut_off(position, 1);
      return true;
    }

    Scope brothers(&scope);
    std::mutex mutex;
    std::atomic<bool> reached = false;
    run_with_helpers(std::min(team_.threads, node.untried) - 1, brothers, [&] {
      for (std::unique_lock lock(mutex); node.untried > 0 && !brothers.is_cancelled();
           lock.lock()) {
        const int index = node.take_best();
        lock.unlock();
        if (!wins_by(position, node, index, target, guess_for_child(guess, 2), brothers)) continue;
        reached = true;
        brothers.cancel();
      }
    });
    // Moves that were dropped for the sake of an ancestor have refuted nothing.
    if (!reached && brothers.is_cancelled()) throw Cancelled();
    if (reached) Meter(team_.job).cut_off(position, 2);
    return reached;
  }

  bool wins_by(const Position& position, const Node& node, int index, Score target, Guess guess,
               Scope& scope) {
    Scope subtree(&scope);
    const Position child = team_.game.child(position, node.children, index);
    const bool refuted = reaches(child, target.to_refute(), guess, subtree);
    const std::uint64_t nodes = subtree.nodes();
    Search::Far::store(node, index, target.to_refute(), refuted, nodes);
    team_.job.note_result(team_.game, child, target.to_refute(), refuted, nodes);
    team_.game.learn(position, node.children, index, !refuted, own_history());
    return !refuted;
  }

  const Team<Game>& team_;
  int last_split_;
  tbb::enumerable_thread_specific<typename Game::History> histories_;
};

}  // namespace inarow
