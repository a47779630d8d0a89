#pragma once

#include <bit>
#include <map>
#include <mutex>

#include "parallel/team.hpp"
#include "parallel/young_brothers_wait.hpp"

namespace inarow {

/// Young Brothers Wait, as a schedule of the null-window search. Where every move is expected to
/// fail, none is likely to make another needless, so nobody waits.
template <Knowledge Game, class Stats>
struct YoungBrothers {
  using Position = typename Game::Position;

  /// A thread keeps what orders its moves from task to task, as one search would. That keeps a side
  /// to one plan, so that its tasks meet in the table.
  struct Histories {
    std::mutex mutex;
    std::map<WorkerId, typename Game::History> by_worker;

    typename Game::History& local() {
      const std::lock_guard lock(mutex);
      return by_worker[this_worker()];
    }
  };

  static bool run(const Team<Game>& team, const Position& root, Score target) {
    Histories histories;
    // Tasks further down are too small to pay for themselves, but more threads need more of them.
    const int last_split = root.stones() + 5 + 3 * std::bit_width(team.threads - 1U);
    Stats stats(team.job);
    return team.with_search(histories.local(), stats, [&](auto& search) {
      return search.reaches(root, target, NodeType::cut,
                            YoungBrothers{team, histories, last_split});
    });
  }

  bool shares(const Position& position) const { return position.stones() < last_split; }

  int find_cut_off(auto& search, auto& node, NodeType expected, const auto& cuts_off) const {
    const auto on_this_thread = [&](Stats& stats, int index, int place) {
      return team.with_search(histories.local(), stats,
                              [&](auto& own) { return cuts_off(own, index, place); });
    };
    return young_brothers_wait(node, team.threads, search.stats(), on_this_thread,
                               /*waits=*/expected == NodeType::cut);
  }

  const Team<Game>& team;
  Histories& histories;
  int last_split;
};

}  // namespace inarow
