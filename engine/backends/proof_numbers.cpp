// `dfpn` on the games that are not free placement, to compare with `best`.

#include "core/games/grid_game.hpp"
#include "core/gravity/knowledge.hpp"
#include "core/placement/knowledge.hpp"
#include "core/search/target_game.hpp"
#include "engine/backend.hpp"
#include "parallel/proof_team.hpp"

namespace inarow {
namespace {

template <Knowledge Known>
class TargetBackend final : public Backend {
  using Game = TargetGame<Known>;

 public:
  explicit TargetBackend(const Setup& setup)
      : game_(setup.rules),
        team_(game_, setup.workers, setup.table_bytes(Game::Table::kBytesPerEntry)) {}

  Bounds bounds(const Board& board) const override {
    return game_.knowledge().bounds(game_.knowledge().position_of(board));
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    const typename Game::Position root{game_.knowledge().position_of(board), window.upper};
    return team_.solve(root, job).succeeds ? window.upper : window.lower;
  }

  double table_fill() const override { return team_.fill(); }
  void clear() override { team_.clear(); }

 private:
  Game game_;
  ProofTeam<Game> team_;
};

}  // namespace

std::unique_ptr<Backend> make_proof_numbers(const Setup& setup) {
  if (ColumnShape<std::uint64_t>::fits(setup.rules)) {
    return std::make_unique<TargetBackend<GravityKnowledge<AnyShape<std::uint64_t>>>>(setup);
  }
  return std::make_unique<TargetBackend<PlacementKnowledge<GridGame<Uint128>>>>(setup);
}

}  // namespace inarow
