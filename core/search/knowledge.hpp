#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/board.hpp"
#include "core/search/profile.hpp"

namespace inarow {

/// An answer that needed no search, and the rule that gave it.
struct Ruling {
  bool reached;
  Rule rule;
};

/// The parts of the tuned search that an ablation can switch off.
enum class Technique : std::uint8_t {
  follow_up,
  dead_stones,
  mirror,
  move_order,
  prefetch,
  near_table,
};

inline constexpr std::array<std::string_view, 6> kTechniqueNames{
    "follow_up", "dead_stones", "mirror", "move_order", "prefetch", "near_table"};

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
                             typename K::Children& children, const Board& board, Score target) {
  { knowledge.position_of(board) } -> std::same_as<typename K::Position>;
  { knowledge.empty_cells(position) } -> std::same_as<int>;
  { knowledge.bounds(position) } -> std::same_as<Bounds>;
  // Rules on whether an open position reaches the target, or else fills `children`, all open.
  { knowledge.expand(position, target, children) } -> std::same_as<std::optional<Ruling>>;
  // Children with equal keys have equal scores.
  { children.key(0) } -> std::convertible_to<typename K::Key>;
  // Fills the ranks, which only order the search.
  knowledge.rank(position, target, children);
  { children.rank(0) } -> std::same_as<int>;
  { knowledge.child(position, children, 0) } -> std::same_as<typename K::Position>;
};

}  // namespace inarow
