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

/// What still matters of one player's stones. `open` is the empty cells that can be reached.
///
/// The rest of a game depends only on the column heights, and on the sets of open cells with which
/// each player can complete a line. A threat is such a set, and makes every larger set through it
/// needless. The other sets can be read from the stones on the lines that avoid the threats. So all
/// other stones are forgotten, even those that make the threats.
///
///   . . . .                       ^ ^ ! ^    ! the threat, moved up by one
///   x x . x    is kept for x as   . . ^ .    ^ a mark on top of each column
///   o x o o                       . . . .
///
/// Both players' keys have the marks, and below them no common bit, so the pair can be read back.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Bits key_of_side(const Grid& grid, Bits stones, Bits threats, Bits open, Bits tops) {
  const Bits on_live_lines = grid.cells_of(grid.lines_in(stones | (open & ~threats)));
  return (stones & on_live_lines) | tops | (threats & open) << 1;
}

}  // namespace inarow
