#pragma once

#include <atomic>

#include "core/search/proof_number.hpp"
#include "core/search/stats.hpp"
#include "parallel/helpers.hpp"
#include "parallel/proof_cooperation.hpp"
#include "parallel/staged_table.hpp"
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
template <ProofGame Game>
class ProofTeam {
  using Table = typename Game::Table;
  using Position = typename Game::Position;

 public:
  /// `bytes` is for all the tables together.
  ProofTeam(const Game& game, Workers& workers, std::size_t bytes)
      : game_(game),
        workers_(workers),
        tables_(bytes, {.first_bytes = 256 << 10, .factor = 16, .nodes_for_an_entry = 1}) {}

  /// May be called from several threads at once.
  ProofAnswer solve(const Position& root, Job& job) {
    return solve_by(job, [&](Table& table, auto& stats, auto schedule) {
      return ProofNumberSearch(game_, table, stats, schedule).solve(root);
    });
  }

  /// The same for another search that can share the tables, which each thread runs.
  ProofAnswer solve_by(Job& job, const auto& each) {
    return tables_.search(job, [&](Table& table) {
      return job.wants_profile() ? solve_in<ProfileStats>(table, each, job)
                                 : solve_in<NodeCounter>(table, each, job);
    });
  }

  /// The result of `work(table)` on this thread. It begins again if it outgrows a small table.
  auto with_table(Job& job, const auto& work) { return tables_.search(job, work); }

  /// Adds a result that was found elsewhere. No small table would have room for many.
  void learn(const typename Table::Key& key, const typename Table::Record& record,
             std::uint64_t nodes) {
    tables_.largest().store(key, record, nodes);
  }

  /// The one in use. What is stored there while the team moves on may be lost.
  Table& table() { return tables_.current(); }

  std::size_t capacity() const { return tables_.capacity(); }
  double fill() const { return tables_.fill(); }

  /// Requires: no search is running.
  void clear() { tables_.clear(); }

 private:
  /// Below this, waking a thread costs more than it saves.
  static constexpr std::uint64_t kSmallJobNodes = 128;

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
  StagedTable<Table> tables_;
};

}  // namespace inarow
