#pragma once

#include "formats/text.hpp"

// What a column of a table, or a key of an object, holds, by its name in lower case.
namespace inarow {

enum class Role {
  none,
  position,  ///< Of these three, the first that a table has is its position.
  board_or_moves,
  grid,
  black,  ///< A list of that side's stones.
  white,
  to_move,
  side,  ///< Most often the side to move.
  first_player,
  ply,
  score,
  outcome,  ///< A label, where there is no score.
  move_scores,
  game,
  width,
  height,
  depth,
  size,
  k,
  gravity,
  misere,
  exact,
  rules,
  players,
  base,  ///< Of numbered moves.
  export_version,
};

/// Only letters and digits count. A key such as `settings.k`, of an object within an object, has a
/// role only if it tells of the game.
Role role_by_name(std::string_view name);

/// Whether a column with no role may say who is to move, or hold a bitboard.
bool may_name_a_side(std::string_view name, std::string_view value);
bool may_hold_bits(std::string_view name);

}  // namespace inarow
