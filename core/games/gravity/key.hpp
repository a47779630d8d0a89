#pragma once

#include <utility>

#include "core/games/gravity/grid.hpp"
#include "core/games/technique.hpp"
#include "core/vector/wide_lanes.hpp"

namespace inarow {

/// The cells that no sensible game reaches. The game ends at a cell that is a threat of both
/// players, since whoever finds it playable wins, and at the upper of two stacked threats of one
/// player, since blocking the lower one hands it over.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE Bits unreachable_cells(const Grid& grid, Bits threats, Bits other_threats) {
  return grid.cells_above((threats & other_threats) | (threats & grid.up(threats)) |
                          (other_threats & grid.up(other_threats)));
}

template <class Bits>
struct Side {
  Bits stones;
  Bits threats;
};

using DeadStones = Technique<"dead_stones">;
using DeadColumns = Technique<"dead_columns">;

/// A mirror image has the same score, so either may stand for both.
using Mirror = Technique<"mirror">;

/// What still matters of a position, as a word for each player.
///
/// The rest of a game depends only on the column heights, and on the sets of reachable cells with
/// which each player can complete a line. A threat is such a set, and makes every larger set
/// through it needless. The other sets can be read from the stones on the lines that avoid the
/// threats. So all other stones are dead and forgotten, even those that make the threats.
///
///   . . . .                       ^ ^ ! ^    ! the threat, moved up by one
///   x x . x    is kept for x as   . . ^ .    ^ a mark on top of each column
///   o x o o                       . . . .
///
/// Both words have the marks, and below them no common bit, so the pair can be read back. Without
/// lids a threat stays where it is, and one that is playable is read from its stones.
///
/// A column with no empty cell in any such set is dead: a move there only passes the turn. Which
/// dead column has the room makes no difference, so they are marked as full, and the number of
/// passes is kept in the spare bits of a word, where the board leaves some.
template <class Grid, class Bits = typename Grid::Bits>
HWY_INLINE std::pair<Bits, Bits> key_of(const Grid& grid, Side<Bits> one, Side<Bits> other,
                                        const auto& switches) {
  const auto& shape = grid.shape();
  constexpr bool kHasLids = Grid::Layout::kHasLids;
  if (!kHasLids) {
    const Bits playable = grid.playable_cells(one.stones | other.stones);
    one.threats = one.threats & ~playable;
    other.threats = other.threats & ~playable;
  }
  const Bits empty = (one.stones | other.stones) ^ shape.cells;
  const Bits open = empty ^ unreachable_cells(grid, one.threats, other.threats);
  const auto live_cells = [&](const Side<Bits>& side) INAROW_INLINE {
    return grid.cells_of(grid.lines_in(side.stones | (open & ~side.threats)));
  };
  const Bits ones_cells = live_cells(one);
  const Bits others_cells = live_cells(other);

  Bits passes{0};
  if (switches.uses(DeadColumns{}) && shape.spare_bits() >= kTopNumberBits) {
    const Bits in_play = (ones_cells | others_cells | one.threats | other.threats) & open;
    passes = empty & ~shape.columns_of(in_play);
  }
  const Bits tops = shape.column_tops(one.stones | other.stones | passes);
  const auto word_of = [&](const Side<Bits>& side, Bits cells) INAROW_INLINE {
    if (!switches.uses(DeadStones{})) return side.stones | tops;
    return (side.stones & cells) | tops |
           (kHasLids ? grid.up(side.threats & open) : side.threats & open);
  };
  return {word_of(one, ones_cells), with_top_number(word_of(other, others_cells), count(passes))};
}

}  // namespace inarow
