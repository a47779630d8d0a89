#pragma once

#include "core/gravity/grid.hpp"

namespace inarow {

/// The cells that no sensible game reaches. The game ends at a cell that is a threat of both
/// players, since whoever finds it playable wins, and at the upper of two stacked threats of one
/// player, since blocking the lower one hands it over.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Bits unreachable_cells(const Grid& grid, Bits threats, Bits other_threats) {
  return grid.cells_above((threats & other_threats) | (threats & threats << 1) |
                          (other_threats & other_threats << 1));
}

/// Those of a player's stones whose colour still matters. `open` is the empty cells that can be
/// reached.
///
/// The rest of a game depends only on the column heights and on which lines through open cells each
/// player can still make. Giving a stone to the opponent changes neither if
///  1. it lies on no line that its owner can still make, and
///  2. it lies on no line that the opponent could make if given all the stones that pass 1.
/// So positions that differ only in such stones have one score, and can have one key.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Bits stones_that_matter(const Grid& grid, Bits stones, Bits occupied, Bits open) {
  const Bits useful = stones & grid.cells_of(grid.lines_in(stones | open));
  const Bits given_away = occupied & ~useful;
  const auto revived = grid.lines_in(given_away | open).without(grid.lines_in(given_away));
  return useful | (stones & grid.cells_of(revived));
}

/// In each column, a bit on top of the stones and a bit on each of one player's: no two positions
/// share this.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Bits plain_key(const Grid& grid, Bits stones, Bits occupied) {
  return stones | grid.column_tops(occupied);
}

}  // namespace inarow
