#pragma once

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/search/meter.hpp"
#include "core/search/null_window.hpp"
#include "engine/backend.hpp"
#include "parallel/machine.hpp"
#include "parallel/young_brothers.hpp"

namespace inarow {

/// `best`: the null-window search, with a large table and more threads only once a job proves to
/// need them.
template <Knowledge Game, template <class, class> class Schedule = YoungBrothers>
class TunedBackend final : public Backend {
  using Table = TableFor<typename Game::Key>;
  using Position = typename Game::Position;

 public:
  TunedBackend(Game game, const Setup& setup)
      : TunedBackend(std::move(game), setup, setup.table_bytes(Table::kBytesPerEntry)) {}

  Bounds bounds(const Board& board) const override {
    return game_.bounds(game_.position_of(board));
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    const Position position = game_.position_of(board);
    const bool reached = job.wants_profile() ? reaches<ProfilingMeter>(position, window.upper, job)
                                             : reaches<NodeMeter>(position, window.upper, job);
    return reached ? window.upper : window.lower;
  }

  std::vector<Move> candidates(const Board& board, Score target) const override {
    const Position position = game_.position_of(board);
    typename Game::Children children;
    if (game_.expand(position, target, children)) return board.moves();
    game_.rank(position, target, children, Guess::reached, {});
    const auto order = best_first(children);
    std::vector<Move> moves(children.size);
    std::transform(order.begin(), order.begin() + children.size, moves.begin(),
                   [&](int index) { return game_.move_to(position, children, index); });
    return moves;
  }

  std::size_t room_for_facts() const override { return room_for_facts_; }

  void learn(const Fact& fact) override {
    const Board board = fact.board.unpack(rules_);
    // Keys are meant only for open positions.
    if (board.is_finished() || bounds(board).is_exact()) return;
    far_in_use_ = true;
    Table::store(far_.slot_of(game_.key(game_.position_of(board))), fact.bounds, fact.nodes);
  }

  double table_fill() const override { return far_in_use_ ? far_.fill() : 0; }

  void clear() override {
    near_.clear();
    far_.clear();
    far_in_use_ = false;
  }

 private:
  /// Most processors have at least this much second-level cache for each core.
  static constexpr std::size_t kNearBytes = std::size_t{512} << 10;

  /// Below this, touching the pages of a large table or waking a thread costs more than it saves.
  static constexpr std::uint64_t kSmallJobNodes = 8192;

  TunedBackend(Game game, const Setup& setup, std::size_t useful_bytes)
      : game_(std::move(game)),
        rules_(setup.rules),
        room_for_facts_(useful_bytes / Table::kBytesPerEntry / 2),
        workers_(setup.workers),
        near_(workers_.count(),
              std::bit_floor(std::min(
                  {kNearBytes, useful_bytes, setup.options.memory / 4 / workers_.count()}))),
        far_(std::min(useful_bytes, setup.options.memory - near_.total_bytes()), game_.key_bits()) {
  }

  template <class Meter>
  bool reaches(const Position& position, Score target, Job& job) {
    const auto alone = [&] {
      Meter meter(job);
      const typename Team<Game>::Near::Loan near(near_);
      const bool uses_far = far_in_use_ || near.table() == nullptr;
      return NullWindowSearch(game_, near.table(), uses_far ? &far_ : nullptr, meter)
          .reaches(position, target);
    };
    if (workers_.count() == 1 && far_in_use_) return alone();
    if (job.nodes() < kSmallJobNodes) {
      if (const auto verdict = job.try_within(kSmallJobNodes - job.nodes(), alone)) return *verdict;
    }
    far_in_use_ = true;
    if (workers_.count() == 1 ||
        horizon(game_.empty_cells(position), target) <= Team<Game>::kLeastShared) {
      return alone();
    }
    job.take_turns(is_crowded_);
    bool verdict = false;
    workers_.run([&] {
      verdict =
          Schedule<Game, Meter>::run({game_, near_, far_, job, workers_.count()}, position, target);
    });
    return verdict;
  }

  Game game_;
  Rules rules_;
  std::size_t room_for_facts_;
  Workers& workers_;
  bool is_crowded_ = workers_.count() > 1 && workers_.count() > available_cores();
  typename Team<Game>::Near near_;
  Table far_;
  std::atomic<bool> far_in_use_ = false;
};

template <Knowledge Game>
std::unique_ptr<Backend> make_tuned_backend(Game game, const Setup& setup) {
  return std::make_unique<TunedBackend<Game>>(std::move(game), setup);
}

}  // namespace inarow
