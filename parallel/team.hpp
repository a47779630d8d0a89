#pragma once

#include <functional>

#include "core/search/job.hpp"
#include "core/search/knowledge.hpp"
#include "core/table/table.hpp"

namespace inarow {

/// What the threads of one null-window search share.
template <Knowledge Game>
struct Team {
  using Table = TableFor<typename Game::Key>;

  const Game& game;
  std::function<Table&()> near;  // the calling thread's
  Table& far;
  Job& job;
  int threads;
};

}  // namespace inarow
