#pragma once

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/search/stats.hpp"
#include "engine/backend.hpp"
#include "engine/backends/candidates.hpp"
#include "parallel/young_brothers.hpp"

namespace inarow {

/// `best`: the null-window search, with a large table and more threads only once a search proves to
/// need them. Threads share it by the `Schedule`.
template <Knowledge Game, template <class, class> class Schedule = YoungBrothers>
class NullWindowBackend final : public Backend, public Resumable {
  using Table = TableFor<typename Game::Key>;
  using Position = typename Game::Position;

 public:
  NullWindowBackend(Game game, const Setup& setup)
      : NullWindowBackend(std::move(game), setup, setup.table_bytes(Table::kBytesPerEntry)) {}

  Bounds bounds(const Board& board) const override {
    return game_.bounds(game_.position_of(board));
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    const Position position = game_.position_of(board);
    const bool reached = job.wants_profile() ? reaches<ProfileStats>(position, window.upper, job)
                                             : reaches<NodeCounter>(position, window.upper, job);
    return reached ? window.upper : window.lower;
  }

  std::vector<Move> candidates(const Board& board, Score target) const override {
    return ranked_moves(game_, board, target);
  }

  std::size_t room_for_facts() const override { return room_for_facts_; }

  void learn(const Fact& fact) override {
    const Board board = fact.board.unpack(rules_);
    // Keys are meant only for open positions.
    if (board.is_finished() || bounds(board).is_exact()) return;
    shared_in_use_ = true;
    Table::store(shared_.slot_of(game_.key(game_.position_of(board))), fact.bounds, fact.nodes);
  }

  double table_fill() const override { return shared_in_use_ ? shared_.fill() : 0; }

  void clear() override {
    local_.clear();
    shared_.clear();
    shared_in_use_ = false;
  }

 private:
  /// Most processors have at least this much second-level cache for each core.
  static constexpr std::size_t kLocalBytes = std::size_t{512} << 10;

  /// Below this, touching the pages of a large table or waking a thread costs more than it saves.
  static constexpr std::uint64_t kSmallSearchNodes = 8192;

  NullWindowBackend(Game game, const Setup& setup, std::size_t useful_bytes)
      : game_(std::move(game)),
        rules_(setup.rules),
        room_for_facts_(useful_bytes / Table::kBytesPerEntry / 2),
        workers_(setup.workers),
        local_(workers_.count(), std::bit_floor(std::min({kLocalBytes, useful_bytes,
                                                          setup.memory / 4 / workers_.count()}))),
        shared_(std::min(useful_bytes, setup.memory - local_.total_bytes()), game_.key_bits()) {}

  bool is_best_left_alone(const Position& position, Score target) const {
    return workers_.count() == 1 ||
           horizon(game_.empty_cells(position), target) <= game_.small_horizon();
  }

  template <class Stats>
  bool reaches(const Position& position, Score target, Job& job) {
    const auto alone = [&] {
      Stats stats(job);
      typename Game::History history;
      const typename Team<Game>::Local::Lease lease(local_);
      const bool uses_shared = shared_in_use_ || lease.table() == nullptr;
      return NullWindowSearch(game_, lease.table(), uses_shared ? &shared_ : nullptr, history,
                              stats)
          .reaches(position, target);
    };
    const bool stays_alone = is_best_left_alone(position, target);
    if (stays_alone && shared_in_use_) return alone();
    if (const auto verdict = job.try_within(kSmallSearchNodes, alone)) return *verdict;
    shared_in_use_ = true;
    if (stays_alone) return alone();

    const Team<Game> team{game_, local_, shared_, job, workers_.count()};
    job.take_turns(workers_.outnumber_cores());
    bool verdict = false;
    workers_.run([&] { verdict = Schedule<Game, Stats>::run(team, position, target); });
    return verdict;
  }

  Game game_;
  Rules rules_;
  std::size_t room_for_facts_;
  Workers& workers_;
  typename Team<Game>::Local local_;
  Table shared_;
  std::atomic<bool> shared_in_use_ = false;
};

template <Knowledge Game>
std::unique_ptr<Backend> make_null_window_backend(Game game, const Setup& setup) {
  return std::make_unique<NullWindowBackend<Game>>(std::move(game), setup);
}

}  // namespace inarow
