#pragma once

#include "core/search/job.hpp"
#include "core/search/memory.hpp"
#include "parallel/near_tables.hpp"

namespace inarow {

/// What the threads of one null-window search share.
template <Knowledge Game>
struct Team {
  using Near = NearTables<typename NearMemory<Game>::Table>;

  /// A search with no deeper horizon than this is too short to share.
  static constexpr int kLeastShared = Game::kNearHorizon;

  const Game& game;
  Near& near;
  typename FarMemory<Game>::Table& far;
  Job& job;
  int threads;
};

}  // namespace inarow
