#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "parallel/helpers.hpp"
#include "parallel/proof_cooperation.hpp"
#include "parallel/workers.hpp"

namespace inarow {

/// Calls `search` on every thread, with its schedule, and gives the first answer.
ProofAnswer solve_on_all_threads(Workers& workers, Job& job, const auto& search) {
  job.take_turns(workers.outnumber_cores());
  VirtualLosses shared(workers.count());
  std::atomic<ProofAnswer> answer;
  workers.run([&] {
    run_with_helpers(workers.count() - 1, shared.scope, [&] {
      answer = search(ProofCooperation(shared));
      shared.scope.cancel();
    });
  });
  return answer;
}

/// The tables and threads of a proof-number search.
///
/// Touching the pages of a large table costs more than many a whole search, so work begins in a
/// small one, and moves to a larger each time that fills.
template <ProofGame Game>
class ProofTeam {
  using Table = typename Game::Table;
  using Position = typename Game::Position;

 public:
  /// `bytes` is for all the tables together.
  ProofTeam(const Game& game, Workers& workers, std::size_t bytes)
      : game_(game), workers_(workers) {
    for (std::size_t small = kFirstBytes; small <= bytes / 8; small *= 16) {
      tables_.emplace_back(small);
      bytes -= small;
    }
    tables_.emplace_back(bytes);
  }

  /// May be called from several threads at once.
  ProofAnswer solve(const Position& root, Job& job) {
    return solve_by(job, [&](Table& table, auto& stats, auto schedule) {
      return ProofNumberSearch(game_, table, stats, schedule).solve(root);
    });
  }

  /// The same for another search that can share the tables, which each thread runs.
  ProofAnswer solve_by(Job& job, const auto& each) {
    for (;;) {
      const std::size_t stage = stage_;
      const auto search = [&] {
        return job.wants_profile() ? solve_in<ProfileStats>(tables_[stage], each, job)
                                   : solve_in<NodeCounter>(tables_[stage], each, job);
      };
      if (stage + 1 == tables_.size()) return search();
      if (const std::uint64_t used = nodes_; used < tables_[stage].capacity()) {
        const NodeTally tally{nodes_, job};
        if (const auto answer = job.try_within(tables_[stage].capacity() - used, search))
          return *answer;
      }
      leave(stage, job);
    }
  }

  /// Adds a result that was found elsewhere. No small table would have room for many.
  void learn(const typename Table::Key& key, const typename Table::Record& record,
             std::uint64_t nodes) {
    while (stage_ + 1 < tables_.size()) leave(stage_, Job());
    tables_.back().store(key, record, nodes);
  }

  /// The one in use. What is stored there while the team moves on may be lost.
  Table& table() { return tables_[stage_]; }

  std::size_t capacity() const { return tables_.back().capacity(); }

  double fill() const { return stage_ + 1 == tables_.size() ? tables_.back().fill() : 0; }

  /// Requires: no search is running.
  void clear() {
    for (std::size_t stage = 0; stage <= stage_; ++stage) tables_[stage].clear();
    stage_ = 0;
    nodes_ = 0;
  }

 private:
  static constexpr std::size_t kFirstBytes = std::size_t{256} << 10;

  /// Below this, waking a thread costs more than it saves.
  static constexpr std::uint64_t kSmallJobNodes = 128;

  /// Counts a search's nodes, however it ends.
  struct NodeTally {
    std::atomic<std::uint64_t>& total;
    const Job& job;
    std::uint64_t before = job.nodes();

    ~NodeTally() { total += job.nodes() - before; }
  };

  void leave(std::size_t stage, const Job& job) {
    const std::lock_guard lock(mutex_);
    if (stage_ != stage || stage + 1 == tables_.size()) return;
    tables_[stage + 1].take_from(tables_[stage], [&] { job.check_time(); });
    stage_ = stage + 1;
  }

  template <class Stats>
  ProofAnswer solve_in(Table& table, const auto& each, Job& job) {
    {
      Stats stats(job);
      const auto alone = [&] { return each(table, stats, SearchAlone()); };
      if (workers_.count() == 1) return alone();
      if (const auto answer = stats.try_within(kSmallJobNodes, alone)) return *answer;
    }
    return solve_on_all_threads(workers_, job, [&](auto schedule) {
      Stats stats(job);
      return each(table, stats, schedule);
    });
  }

  const Game& game_;
  Workers& workers_;
  std::deque<Table> tables_;
  std::mutex mutex_;
  std::atomic<std::size_t> stage_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;  // searched in the small tables
};

}  // namespace inarow
