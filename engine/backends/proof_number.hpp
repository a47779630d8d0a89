#pragma once

#include "core/search/target_game.hpp"
#include "engine/backend.hpp"
#include "parallel/proof_team.hpp"

namespace inarow {

/// The game and the tables of a backend that searches by proof numbers.
template <ProofGame Game>
class ProofNumberBackend : public Backend {
 public:
  /// `other_bytes` of the memory go elsewhere.
  ProofNumberBackend(Game game, const Setup& setup, std::size_t other_bytes = 0)
      : game_(std::move(game)),
        team_(game_, setup.workers, setup.table_bytes(Game::Table::kBytesPerEntry) - other_bytes) {}

  double table_fill() const override { return team_.fill(); }
  void clear() override { team_.clear(); }

 protected:
  Game game_;
  ProofTeam<Game> team_;
};

/// `dfpn` on what the null-window search knows of a game, to compare with it.
template <Knowledge Game>
class TargetBackend final : public ProofNumberBackend<TargetGame<Game>> {
 public:
  TargetBackend(Game game, const Setup& setup)
      : ProofNumberBackend<TargetGame<Game>>(TargetGame(std::move(game)), setup) {}

  Bounds bounds(const Board& board) const override {
    return this->game_.knowledge().bounds(this->game_.knowledge().position_of(board));
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    const auto position = this->game_.knowledge().position_of(board);
    return this->team_.solve({position, window.upper}, job).succeeds ? window.upper : window.lower;
  }
};

}  // namespace inarow
