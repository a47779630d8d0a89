#pragma once

#include <concepts>
#include <iterator>
#include <optional>

#include "core/bits.hpp"
#include "inarow/board.hpp"

namespace inarow {

/// All that minimax and alpha-beta ask of a game. Values are for the side to move; they can be
/// compared and negated.
template <class G>
concept GameTree = requires(const G& game, const typename G::Position& position) {
  { game.final_score(position) } -> std::same_as<std::optional<typename G::Value>>;
  { *game.children(position).begin() } -> std::convertible_to<typename G::Position>;
  { G::infinity() } -> std::same_as<typename G::Value>;
};

/// A k-in-a-row game on bitboards: immutable rules, and a small position that is copied.
/// Bits are numbered in the order that decides between equally good moves.
template <class G>
concept BitboardGame = GameTree<G> &&
    requires(const G& game, const typename G::Position& position, const Board& board) {
  { game.rules() } -> std::convertible_to<Rules>;
  { game.position_of(board) } -> std::same_as<typename G::Position>;
  { game.moves(position) } -> std::same_as<typename G::Word>;
  { game.play(position, 0) } -> std::same_as<typename G::Position>;
  { *game.lines().begin() } -> std::convertible_to<typename G::Word>;
  // The cells that must be filled just before these can be.
  { game.cells_under(position.mover) } -> std::same_as<typename G::Word>;
  // Equal only for positions that are images of each other.
  { game.key(position) } -> std::same_as<typename G::Key>;
};

/// A guess that only orders moves: a cell counts for each line through it that a player can still
/// make, and more the fuller that line is. Under misère such cells are the worst.
template <BitboardGame Game, class Word = typename Game::Word>
int promise_of(const Game& game, const typename Game::Position& position, Word cell) {
  const auto worth = [&](Word missing) { return 4096 >> std::min(3 * count(missing) - 3, 12); };
  int promise = 0;
  for (const Word line : game.lines()) {
    if ((line & cell) == 0) continue;
    if ((line & position.waiter) == 0) promise += 3 * worth(line & ~position.mover);
    if ((line & position.mover) == 0) promise += 2 * worth(line & ~position.waiter);
  }
  return game.rules().misere ? -promise : promise;
}

/// The positions one move away, made as they are asked for.
template <class Game>
class ChildRange {
 public:
  using Position = typename Game::Position;

  constexpr ChildRange(const Game& game, const Position& parent)
      : game_(&game), parent_(parent), moves_(game.moves(parent)) {}

  constexpr ChildRange begin() const { return *this; }
  constexpr std::default_sentinel_t end() const { return {}; }
  constexpr bool operator==(std::default_sentinel_t /*end*/) const { return moves_ == 0; }
  constexpr Position operator*() const { return game_->play(parent_, first_index(moves_)); }
  constexpr void operator++() { moves_ = without_first(moves_); }

 private:
  const Game* game_;
  Position parent_;
  typename Game::Word moves_;
};

}  // namespace inarow
