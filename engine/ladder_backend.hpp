#pragma once

#include <optional>

#include "core/placement/knowledge.hpp"
#include "core/search/alphabeta.hpp"
#include "core/search/minimax.hpp"
#include "engine/tuned_backend.hpp"
#include "parallel/parallel_alphabeta.hpp"

namespace inarow {

/// The four rungs below `best`.
template <BitboardGame Game>
class LadderBackend final : public Backend {
  using Table = TableFor<typename Game::Key>;

 public:
  explicit LadderBackend(const Setup& setup)
      : game_(setup.rules), algorithm_(setup.options.algorithm), workers_(setup.workers) {
    if (algorithm_ == Algorithm::table || algorithm_ == Algorithm::parallel) {
      table_.emplace(setup.table_bytes(Table::kBytesPerEntry), Game::kKeyBits);
    }
  }

  Bounds bounds(const Board& board) const override {
    const Score at_once = Score::win_in(1, board.empty_cells());
    return {-at_once, at_once};
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    const auto position = game_.position_of(board);
    return window.clamp(job.wants_profile() ? search_with<ProfilingMeter>(position, window, job)
                                            : search_with<NodeMeter>(position, window, job));
  }

  double table_fill() const override { return table_ ? table_->fill() : 0; }

  void clear() override {
    if (table_) table_->clear();
  }

 private:
  template <class Meter>
  Score search_with(const typename Game::Position& position, Bounds window, Job& job) {
    const Score alpha = window.lower;
    const Score beta = window.upper;
    if (algorithm_ == Algorithm::parallel) {
      ParallelAlphaBeta<Game, Meter> parallel(game_, *table_, job, workers_.count());
      Score score;
      workers_.run([&] { score = parallel.search(position, alpha, beta); });
      return score;
    }
    Meter meter(job);
    if (algorithm_ == Algorithm::minimax) return minimax(game_, position, meter);
    if (algorithm_ == Algorithm::alphabeta) return alphabeta(game_, position, alpha, beta, meter);
    return TableSearch<Game, Meter>(game_, *table_, meter).search(position, alpha, beta);
  }

  Game game_;
  Algorithm algorithm_;
  Workers& workers_;
  std::optional<Table> table_;
};

/// Any rung, on a game that has no knowledge of its own beyond its lines.
template <BitboardGame Game>
std::unique_ptr<Backend> make_backend_for(const Setup& setup) {
  if (setup.options.algorithm != Algorithm::best) {
    return std::make_unique<LadderBackend<Game>>(setup);
  }
  return make_tuned_backend(PlacementKnowledge<Game>(setup.rules), setup);
}

}  // namespace inarow
