#pragma once

#include "engine/backend.hpp"
#include "engine/backends/candidates.hpp"
#include "parallel/partition_team.hpp"

namespace inarow {

/// `best`, for a game whose proofs have patterns. The `Guide` estimates moves for the top of a
/// large search.
template <PatternKnowledge Game, class Guide>
class PartitionBackend final : public Backend, public Resumable, public Estimator {
 public:
  PartitionBackend(Game game, const Setup& setup)
      : game_(std::move(game)),
        rules_(setup.rules),
        team_(game_, setup.workers, setup.table_bytes(SharedPatterns<Game>::kBytesPerEntry)) {}

  Bounds bounds(const Board& board) const override {
    return game_.bounds(game_.position_of(board));
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    return team_.reaches(game_.position_of(board), window.upper, job) ? window.upper : window.lower;
  }

  std::vector<Move> candidates(const Board& board, Score target) const override {
    return ranked_moves(game_, board, target);
  }

  std::vector<std::pair<Move, Estimate>> estimates(const Board& board,
                                                   Score target) const override {
    const auto position = game_.position_of(board);
    typename Game::Children children;
    if (game_.expand(position, target, children)) return {};
    std::array<Estimate, Game::kMaxMoves> guesses;
    Guide(game_).estimate(position, target, children, guesses);
    std::vector<std::pair<Move, Estimate>> moves(children.size);
    for (int index = 0; index < children.size; ++index)
      moves[index] = {game_.move_to(position, children, index), guesses[index]};
    return moves;
  }

  std::size_t room_for_facts() const override { return team_.room_for_facts(); }

  void learn(const Fact& fact) override {
    const Board board = fact.board.unpack(rules_);
    if (board.is_finished() || bounds(board).is_exact()) return;
    team_.learn(game_.position_of(board), fact.bounds, fact.nodes);
  }

  double table_fill() const override { return team_.fill(); }
  void clear() override { team_.clear(); }

 private:
  Game game_;
  Rules rules_;
  PartitionTeam<Game, Guide> team_;
};

template <template <class> class Guide, PatternKnowledge Game>
std::unique_ptr<Backend> make_partition_backend(Game game, const Setup& setup) {
  return std::make_unique<PartitionBackend<Game, Guide<Game>>>(std::move(game), setup);
}

}  // namespace inarow
