#pragma once

#include <algorithm>
#include <atomic>
#include <deque>

#include "core/search/meter.hpp"
#include "core/search/null_window.hpp"
#include "engine/backend.hpp"
#include "parallel/abdada.hpp"
#include "parallel/machine.hpp"

namespace inarow {

/// `best`: the null-window search, with a large table and more threads only once a job proves to
/// need them.
template <Knowledge Game, template <class, class> class Schedule = Abdada>
class TunedBackend final : public Backend {
  using Table = TableFor<typename Game::Key>;
  using Position = typename Game::Position;

 public:
  /// Requires: the memory allowed is at least twice `Table::min_bytes`.
  TunedBackend(Game game, const Setup& setup) : game_(std::move(game)), workers_(setup.workers) {
    const std::size_t least = Table::min_bytes(game_.key_bits());
    const std::size_t total = std::max(setup.table_bytes(Table::kBytesPerEntry), 2 * least);
    // Each thread has a near table of its own, unless memory is so short that they must share.
    const auto threads = static_cast<std::size_t>(workers_.count());
    const std::size_t near_bytes = std::max(least, std::min(kNearBytes, total / 4 / threads));
    const std::size_t near_count = std::clamp<std::size_t>(total / 2 / near_bytes, 1, threads);
    while (near_.size() < near_count) near_.emplace_back(near_bytes, game_.key_bits());
    far_.emplace(total - near_count * near_bytes, game_.key_bits());
  }

  Bounds bounds(const Board& board) const override {
    return game_.bounds(game_.position_of(board));
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    const Position position = game_.position_of(board);
    const bool reached = job.wants_profile() ? reaches<ProfilingMeter>(position, window.upper, job)
                                             : reaches<NodeMeter>(position, window.upper, job);
    return reached ? window.upper : window.lower;
  }

  double table_fill() const override { return far_in_use_ ? far_->fill() : 0; }

  void clear() override {
    for (Table& table : near_) table.clear();
    far_->clear();
    far_in_use_ = false;
  }

 private:
  static constexpr std::size_t kNearBytes = std::size_t{512} << 10;

  /// Below this, touching the pages of a large table or waking a thread costs more than it saves.
  static constexpr std::uint64_t kSmallJobNodes = 8192;

  Table& near() { return near_[Workers::current_index() % near_.size()]; }

  template <class Meter>
  bool reaches(const Position& position, Score target, Job& job) {
    const auto alone = [&] {
      Meter meter(job);
      Table& own = near();
      return NullWindowSearch(game_, own, far_in_use_ ? *far_ : own, meter)
          .reaches(position, target);
    };
    if (workers_.count() == 1 && far_in_use_) return alone();
    if (job.nodes() < kSmallJobNodes) {
      if (const auto verdict = job.try_within(kSmallJobNodes - job.nodes(), alone)) return *verdict;
    }
    far_in_use_ = true;
    const bool is_shared = horizon(game_.empty_cells(position), target) > Game::kNearHorizon;
    return workers_.count() > 1 && is_shared ? together<Meter>(position, target, job) : alone();
  }

  template <class Meter>
  bool together(const Position& position, Score target, Job& job) {
    const Team<Game> team{game_, [this]() -> Table& { return near(); }, *far_, job,
                          workers_.count()};
    job.take_turns(is_crowded_);
    bool verdict = false;
    workers_.run([&] { verdict = Schedule<Game, Meter>::run(team, position, target); });
    return verdict;
  }

  Game game_;
  Workers& workers_;
  bool is_crowded_ = workers_.count() > 1 && workers_.count() > available_cores();
  std::deque<Table> near_;
  std::optional<Table> far_;
  std::atomic<bool> far_in_use_ = false;
};

template <Knowledge Game>
std::unique_ptr<Backend> make_tuned_backend(Game game, const Setup& setup) {
  return std::make_unique<TunedBackend<Game>>(std::move(game), setup);
}

}  // namespace inarow
