#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/packed_board.hpp"
#include "core/search/profile.hpp"

namespace inarow {

/// An answer that needed no search, and the rule that gave it.
struct Ruling {
  bool reached;
  Rule rule;
};

/// What a search expects of a position. The order of the moves matters only where the target is
/// reached, since elsewhere all are searched; and such positions mostly alternate with the others.
enum class Guess : bool { missed, reached };

/// For the child that is searched in this place, from 1. Once its first move has failed, a position
/// will most likely miss its target, whatever was guessed.
constexpr Guess guess_for_child(Guess parent, int place) {
  return parent == Guess::reached && place == 1 ? Guess::missed : Guess::reached;
}

/// The parts of the tuned search that an ablation can switch off.
enum class Technique : std::uint8_t {
  follow_up,
  dead_stones,
  dead_columns,
  mirror,
  fitted_order,
  killers,
  prefetch,
  near_table,
  unstored_leaves,
};

inline constexpr std::array<std::string_view, 9> kTechniqueNames{
    "follow_up", "dead_stones", "dead_columns", "mirror",         "fitted_order",
    "killers",   "prefetch",    "near_table",   "unstored_leaves"};

/// Switches for an ablation.
struct AllBut {
  std::optional<Technique> off;

  bool uses(Technique technique) const { return technique != off; }
};

/// The product's switches, which cost nothing.
struct AllTechniques {
  static constexpr bool uses(Technique /*technique*/) { return true; }
};

/// What a game knows, as the tuned search asks for it.
///
/// A position is *open* if its `bounds` are not exact: the game is not over, the side to move
/// cannot win at once, and it has a move that does not lose at once. Only such moves make children.
template <class K>
concept Knowledge = requires(const K& knowledge, const typename K::Position& position,
                             typename K::Children& children, typename K::History& history,
                             const Board& board, Score target) {
  { knowledge.position_of(board) } -> std::same_as<typename K::Position>;
  { knowledge.packed(position) } -> std::same_as<PackedBoard>;
  { knowledge.empty_cells(position) } -> std::same_as<int>;
  { knowledge.bounds(position) } -> std::same_as<Bounds>;
  // Rules on whether an open position reaches the target, or else fills `children`, all open.
  { knowledge.expand(position, target, children) } -> std::same_as<std::optional<Ruling>>;
  // Fills the keys. Children with equal keys have equal scores.
  knowledge.identify(position, children, true);
  { children.key(0) } -> std::same_as<typename K::Key>;
  // The key that an open position has as a child.
  { knowledge.key(position) } -> std::same_as<typename K::Key>;
  // Fills the ranks, which only order the search.
  knowledge.rank(position, target, children, Guess::reached, history);
  // Notes whether a move reached the target, for later ranks.
  knowledge.learn(position, children, 0, true, history);
  // Given the horizon, whether searching the children costs less than looking them up.
  { knowledge.is_too_cheap_to_store(position, 0) } -> std::same_as<bool>;
  { knowledge.child(position, children, 0) } -> std::same_as<typename K::Position>;
  { knowledge.move_to(position, children, 0) } -> std::same_as<Move>;
};

}  // namespace inarow
