#include "engine/opponent.hpp"

#include "core/games/grid/grid_game.hpp"
#include "core/search/alphabeta.hpp"
#include "core/search/stats.hpp"

namespace inarow {
namespace {

/// A game that ends at a ply, where a guess takes the place of the score.
template <BitWord Word>
struct ShortGame {
  using Game = GridGame<Word>;
  using Position = typename Game::Position;
  using Value = std::int64_t;

  static constexpr Value kAboveAnyGuess = Value{1} << 32;

  const Game& game;
  int last_ply;

  static constexpr Value infinity() { return kAboveAnyGuess * Score::infinity().value; }
  auto children(const Position& position) const { return game.children(position); }

  std::optional<Value> final_score(const Position& position) const {
    if (const auto score = game.final_score(position)) return kAboveAnyGuess * score->value;
    if (position.stones() < last_ply) return std::nullopt;
    // A line that one side can still make counts for it, and more the fuller it is.
    const auto worth = [](Word stones) { return Value{1} << std::min(2 * count(stones), 16); };
    Value guess = 0;
    for (const Word line : game.lines()) {
      if ((line & position.waiter) == 0) guess += worth(line & position.mover);
      if ((line & position.mover) == 0) guess -= worth(line & position.waiter);
    }
    return game.rules().misere ? -guess : guess;
  }
};

template <class Game>
std::vector<Move> best_at(const Game& game, const Board& board, const std::vector<Move>& moves,
                          Job& job) {
  NodeCounter stats(job);
  std::vector<Move> best;
  auto best_value = -Game::infinity();
  for (const Move move : moves) {
    // The window reaches one below the best, to tell equal moves from worse ones.
    const auto value = -alphabeta(game, game.game.position_of(board.after(move)), -Game::infinity(),
                                  1 - best_value, stats);
    if (value > best_value) best.clear();
    if (value >= best_value) best.push_back(move);
    best_value = std::max(best_value, value);
  }
  return best;
}

/// The moves after which the opponent cannot win at once, or all if there is none.
template <class Game>
std::vector<Move> safe_among(const Game& game, const Board& board, const std::vector<Move>& moves) {
  const auto loses_at_once = [&](Move move) {
    const auto position = game.position_of(board.after(move));
    if (const auto score = game.final_score(position)) return *score > Score{0};
    for (const auto& reply : game.children(position)) {
      if (game.final_score(reply).value_or(Score{0}) < Score{0}) return true;
    }
    return false;
  };
  std::vector<Move> safe = moves;
  std::erase_if(safe, loses_at_once);
  return safe.empty() ? moves : safe;
}

template <BitWord Word>
std::vector<Move> deepen(const Board& board, const std::vector<Move>& moves, int plies, Job& job) {
  const GridGame<Word> game(board.rules());
  const auto look = [&](int depth, const std::vector<Move>& among, Job& within) {
    return best_at(ShortGame<Word>{game, board.stones() + depth}, board, among, within);
  };
  // This much takes about a millisecond on the largest board, and needs no limit.
  Job unlimited;
  std::vector<Move> best = look(1, plies > 1 ? safe_among(game, board, moves) : moves, unlimited);
  try {
    for (int depth = 2; depth <= std::min(plies, board.empty_cells()); ++depth)
      best = look(depth, moves, job);
  } catch (const Stopped&) {
    return best;
  }
  return best;
}

}  // namespace

std::vector<Move> best_looking_moves(const Board& board, const std::vector<Move>& moves, int plies,
                                     Job& job) {
  return with_word_for(board.rules().cells(),
                       [&]<class Word>(Word) { return deepen<Word>(board, moves, plies, job); });
}

}  // namespace inarow
