#pragma once

#include <algorithm>
#include <atomic>

#include "core/search/top_game.hpp"
#include "parallel/local_tables.hpp"
#include "parallel/proof_team.hpp"

namespace inarow {

/// The tables and threads of partition search. A search starts alone and in a small table. One that
/// proves large gets proof numbers at its top, which threads share, each searching its leaves
/// alone.
template <PatternKnowledge Game, class Guide>
class PartitionTeam {
  using Position = typename Game::Position;
  using Locals = LocalTables<LocalPatterns<Game>>;

 public:
  /// `bytes` is for all the tables together.
  PartitionTeam(const Game& game, Workers& workers, std::size_t bytes)
      : game_(game),
        workers_(workers),
        locals_(workers.count(), std::min(kLocalBytes, bytes / 4 / workers.count())),
        known_(std::max(bytes / kPartsForKnown, KnownBounds<Game>::min_bytes(game.key_bits())),
               game.key_bits()),
        shared_(bytes - bytes / kPartsForKnown - locals_.total_bytes(),
                {.first_bytes = 512 << 10, .factor = 8, .nodes_for_an_entry = 8}, game),
        room_for_facts_(bytes / kPartsForKnown / KnownBounds<Game>::kBytesPerEntry) {}

  /// Requires: the position is open. May be called from several threads at once.
  bool reaches(const Position& root, Score target, Job& job) {
    return job.wants_profile() ? reaches<ProfileStats>(root, target, job)
                               : reaches<NodeCounter>(root, target, job);
  }

  /// Adds a result that was found elsewhere. Requires: the position is open.
  void learn(const Position& position, Bounds bounds, std::uint64_t nodes) {
    has_learnt_ = true;
    known_.store(known_.slot_of(game_.key(position)), bounds, nodes);
  }

  std::size_t room_for_facts() const { return room_for_facts_; }
  double fill() const { return shared_.fill(); }

  /// Requires: no search is running.
  void clear() {
    locals_.clear();
    shared_.clear();
    if (has_learnt_.exchange(false)) known_.clear();
    shared_in_use_ = false;
  }

 private:
  /// About what a core has of second-level cache.
  static constexpr std::size_t kLocalBytes = std::size_t{768} << 10;

  // Each of these tables gets one of so many parts of the memory.
  static constexpr std::size_t kPartsForKnown = 16;
  static constexpr std::size_t kPartsForTop = 8;

  /// Below this, estimating moves, touching a shared table or waking a thread costs more than it
  /// saves.
  static constexpr std::uint64_t kSmallSearchNodes = 8192;

  struct SharedTables {
    SharedTables(std::size_t bytes, const Game& knowledge)
        : game(knowledge), patterns(bytes - bytes / kPartsForTop), top(bytes / kPartsForTop) {}

    void take_from(const SharedTables& other, const auto& poll) {
      patterns.take_from(other.patterns, poll, [&](auto words) { return game.frame_in(words); });
      top.take_from(other.top, poll);
    }
    std::size_t capacity() const { return patterns.capacity(); }
    double fill() const { return patterns.fill(); }
    void clear() {
      patterns.clear();
      top.clear();
    }

    const Game& game;
    SharedPatterns<Game> patterns;
    TopTable<Game> top;
  };

  template <class Stats>
  bool reaches(const Position& root, Score target, Job& job) {
    const bool has_top = game_.uses(ProofNumberTop{});
    const auto by_leaves = [&](SharedTables& tables) {
      return with_search<Stats>(tables, job,
                                [&](auto& search) { return search.answer(root, target).reached; });
    };
    const auto by_top = [&](SharedTables& tables, auto schedule) {
      return from_the_top<Stats>(tables, schedule, root, target, job);
    };
    const auto small = job.try_within(kSmallSearchNodes, [&] {
      // Only the top sees what has been learnt.
      return has_top && has_learnt_ ? by_top(shared_.current(), SearchAlone()).succeeds
                                    : by_leaves(shared_.current());
    });
    if (small) return *small;

    shared_in_use_ = true;
    if (!has_top) return shared_.search(job, by_leaves);
    return shared_.search(job, [&](SharedTables& tables) {
      const auto each = [&](auto schedule) { return by_top(tables, schedule); };
      return (workers_.count() == 1 ? each(SearchAlone())
                                    : solve_on_all_threads(workers_, job, each))
          .succeeds;
    });
  }

  template <class Stats>
  ProofAnswer from_the_top(SharedTables& tables, auto schedule, const Position& root, Score target,
                           Job& job) {
    return with_search<Stats>(tables, job, [&](auto& leaves) {
      Guide guide(game_);
      const TopGame top(game_, guide, leaves, tables.patterns, has_learnt_ ? &known_ : nullptr);
      static_assert(CountsNodes<decltype(top)>);
      return ProofNumberSearch(top, tables.top, leaves.stats(), schedule)
          .solve({root, target, game_.key(root)});
    });
  }

  /// Gives `work` a search for the calling thread.
  template <class Stats>
  auto with_search(SharedTables& tables, Job& job, const auto& work) {
    Stats stats(job);
    typename Game::History history;
    const typename Locals::Lease local(locals_);
    const bool uses_shared = shared_in_use_ || local.table() == nullptr;
    PartitionSearch search(game_, local.table(), uses_shared ? &tables.patterns : nullptr, history,
                           stats);
    return work(search);
  }

  const Game& game_;
  Workers& workers_;
  Locals locals_;
  KnownBounds<Game> known_;
  StagedTable<SharedTables> shared_;
  std::size_t room_for_facts_;
  std::atomic<bool> has_learnt_ = false;
  std::atomic<bool> shared_in_use_ = false;
};

}  // namespace inarow
