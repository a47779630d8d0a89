#pragma once

#include <array>
#include <optional>

#include "core/only_best.hpp"
#include "core/search/stats.hpp"
#include "engine/backend.hpp"
#include "parallel/parallel_alphabeta.hpp"
#include "parallel/parallel_minimax.hpp"

namespace inarow {

/// What a rung is given. Its result has the contract of `alphabeta`.
template <BitboardGame Game, class Stats>
struct RungInput {
  const Game& game;
  typename Game::Position position;
  Score alpha;
  Score beta;
  TableFor<typename Game::Key>* table;  ///< Null unless it `has_table`.
  int threads;
  Stats& stats;
};

template <BitboardGame Game, class Stats>
struct Rung {
  AlgorithmInfo info;
  Score (*search)(const RungInput<Game, Stats>& in);
};

inline constexpr auto kInParallel = [](const auto& in) {
  using Game = std::remove_cvref_t<decltype(in.game)>;
  return ParallelAlphaBeta<Game, std::remove_cvref_t<decltype(in.stats)>>(in.game, in.table,
                                                                          in.threads)
      .search(in.position, in.alpha, in.beta, in.stats);
};

/// The rungs below `best`, which know only a game's rules.
template <BitboardGame Game, class Stats>
inline constexpr auto kRungs = std::to_array<Rung<Game, Stats>>({
    {{"minimax", Root::every_move},
     [](const auto& in) { return minimax(in.game, in.position, in.stats); }},
    {{"parallel_minimax", Root::every_move, false, "minimax"},
     [](const auto& in) { return parallel_minimax(in.game, in.position, in.stats); }},
    {{"alphabeta", Root::moves_in_order},
     [](const auto& in) { return alphabeta(in.game, in.position, in.alpha, in.beta, in.stats); }},
    {{"parallel_alphabeta", Root::moves_in_order, false, "alphabeta"}, kInParallel},
    {{"table", Root::moves_in_order, true},
     [](const auto& in) {
       return TableSearch(in.game, *in.table, in.stats).search(in.position, in.alpha, in.beta);
     }},
    {{"parallel", Root::whole_window, true, "table"}, kInParallel},
});

template <BitboardGame Game>
class LadderBackend final : public Backend {
  using Table = TableFor<typename Game::Key>;

 public:
  /// Null if the algorithm is not a rung.
  static std::unique_ptr<Backend> make(const Setup& setup) {
    if constexpr (!kHasOnlyBest) {
      for (std::size_t rung = 0; rung < kRungs<Game, NodeCounter>.size(); ++rung) {
        if (kRungs<Game, NodeCounter>[rung].info.name == setup.algorithm.name)
          return std::make_unique<LadderBackend>(setup, rung);
      }
    }
    return nullptr;
  }

  LadderBackend(const Setup& setup, std::size_t rung)
      : game_(setup.rules), rung_(rung), workers_(setup.workers) {
    if (setup.algorithm.has_table)
      table_.emplace(setup.table_bytes(Table::kBytesPerEntry), Game::kKeyBits);
  }

  Bounds bounds(const Board& board) const override {
    const Score at_once = Score::win_in(1, board.empty_cells());
    return {-at_once, at_once};
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    return window.clamp(job.wants_profile() ? search_with<ProfileStats>(board, window, job)
                                            : search_with<NodeCounter>(board, window, job));
  }

  double table_fill() const override { return table_ ? table_->fill() : 0; }

  void clear() override {
    if (table_) table_->clear();
  }

 private:
  template <class Stats>
  Score search_with(const Board& board, Bounds window, Job& job) {
    const Rung<Game, Stats>& rung = kRungs<Game, Stats>[rung_];
    Score score;
    const auto search = [&] {
      Stats stats(job);
      score = rung.search({game_, game_.position_of(board), window.lower, window.upper,
                           table_ ? &*table_ : nullptr, workers_.count(), stats});
    };
    rung.info.uses_threads() ? workers_.run(search) : search();
    return score;
  }

  Game game_;
  std::size_t rung_;
  Workers& workers_;
  std::optional<Table> table_;
};

}  // namespace inarow
