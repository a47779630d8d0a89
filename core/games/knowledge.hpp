#pragma once

#include <concepts>
#include <optional>

#include "core/games/technique.hpp"
#include "core/packed_board.hpp"

namespace inarow {

/// What a search expects of a position. At a cut node some move reaches the target, so the order of
/// the moves matters; at an all node none does, and all are searched. They mostly alternate.
enum class NodeType : bool { all, cut };

/// For the child that is searched in this place, from 1. Once its first move has failed, a position
/// is most likely an all node, whatever was expected.
constexpr NodeType expected_of_child(NodeType parent, int place) {
  return parent == NodeType::cut && place == 1 ? NodeType::all : NodeType::cut;
}

// The null-window search's own techniques, for a family that uses it to list among its own.
using Prefetch = Technique<"prefetch">;
using ThreadLocalTable = Technique<"local_table">;
using ProofNumberTop = Technique<"proof_number_top">;
using UnstoredLeaves = Technique<"unstored_leaves">;

/// What a game knows, as the null-window search asks for it.
///
/// A position is *open* if its `bounds` are not exact: the game is not over, the side to move
/// cannot win at once, and it has a move that does not lose at once. Only such moves make children.
template <class K>
concept Knowledge = requires(const K& knowledge, const typename K::Position& position,
                             typename K::Children& children, typename K::History& history,
                             const Board& board, Score target) {
  { knowledge.uses(Prefetch{}) } -> std::same_as<bool>;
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
  knowledge.rank(position, target, children, NodeType::cut, history);
  // Notes whether a move reached the target, for later ranks.
  knowledge.learn(position, children, 0, true, history);
  // Up to this horizon a search is too small to be worth a shared table or a second thread.
  { knowledge.small_horizon() } -> std::same_as<int>;
  // Given the horizon, whether searching the children costs less than looking them up.
  { knowledge.is_too_cheap_to_store(position, 0) } -> std::same_as<bool>;
  { knowledge.child(position, children, 0) } -> std::same_as<typename K::Position>;
  { knowledge.move_to(position, children, 0) } -> std::same_as<Move>;
};

/// Up to which horizon a search stores in its thread-local table, given which tables it has.
template <Knowledge Game>
int local_horizon(const Game& game, bool has_local, bool has_shared) {
  if (!has_shared) return Rules::kMaxCells;
  return has_local && game.uses(ThreadLocalTable{}) ? game.small_horizon() : -Rules::kMaxCells;
}

}  // namespace inarow
