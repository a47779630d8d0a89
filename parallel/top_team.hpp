#pragma once

#include "core/search/top_game.hpp"
#include "parallel/proof_team.hpp"
#include "parallel/team.hpp"

namespace inarow {

/// Whether `root` reaches `target`, by proof numbers at the top. Threads share the top, and each
/// searches its leaves alone.
template <class Guide, class Stats, Knowledge Game>
bool reaches_from_the_top(const Team<Game>& team, Workers& workers, TopTable<Game>& table,
                          const typename Game::Position& root, Score target) {
  const auto search = [&](auto schedule) {
    Stats stats(team.job);
    typename Game::History history;
    Guide guide(team.game);
    const bool succeeds = team.with_search(history, stats, [&](auto& leaves) {
      const TopGame top(team.game, guide, leaves, team.shared);
      static_assert(CountsNodes<decltype(top)>);
      ProofNumberSearch proof(top, table, stats, schedule);
      return proof.solve({root, target, team.game.key(root)}).succeeds;
    });
    return ProofAnswer{succeeds, -1};
  };
  return (team.threads == 1 ? search(SearchAlone())
                            : solve_on_all_threads(workers, team.job, search))
      .succeeds;
}

}  // namespace inarow
