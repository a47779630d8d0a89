#pragma once

#include "core/search/job.hpp"
#include "core/search/null_window.hpp"
#include "parallel/local_tables.hpp"

namespace inarow {

/// What the threads of one null-window search share.
template <Knowledge Game>
struct Team {
  using Local = LocalTables<typename InLocalTable<Game>::Table>;

  const Game& game;
  Local& local;
  typename InSharedTable<Game>::Table& shared;
  Job& job;
  int threads;

  /// Gives `work` a search for the calling thread.
  bool with_search(typename Game::History& history, auto& stats, const auto& work) const {
    const typename Local::Lease lease(local);
    NullWindowSearch search(game, lease.table(), &shared, history, stats);
    return work(search);
  }
};

}  // namespace inarow
